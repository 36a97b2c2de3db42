openapi: 3.1.0
info:
  title: Lending library
  version: 1.0.0
  description: The books of a small library, and who has borrowed them.
servers:
  - url: http://127.0.0.1:8090/v1
security:
  - token: []
paths:
  /books:
    get:
      operationId: listBooks
      tags: [books]
      summary: List the books in the catalogue.
      parameters:
        - name: author
          in: query
          description: Keep the books whose author's name has this text.
          schema: {type: string}
        - name: page
          in: query
          schema: {type: integer, minimum: 1, default: 1}
      responses:
        "200":
          description: One page of books.
          headers:
            Link:
              description: The next page, as rel="next".
              schema: {type: string}
          content:
            application/json:
              schema:
                type: array
                items: {$ref: "#/components/schemas/Book"}
    post:
      operationId: addBook
      tags: [books]
      summary: Add a book to the catalogue.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Book"}
      responses:
        "201": {$ref: "#/components/responses/Book"}
  /books/{book_id}:
    parameters:
      - name: book_id
        in: path
        required: true
        schema: {type: integer, minimum: 1}
    get:
      operationId: getBook
      tags: [books]
      summary: Get one book.
      responses:
        "200": {$ref: "#/components/responses/Book"}
        "404": {description: There is no such book.}
    delete:
      operationId: deleteBook
      tags: [books]
      summary: Remove a book from the catalogue for good.
      responses:
        "204": {description: The book is gone.}
  /loans:
    get:
      operationId: listLoans
      tags: [loans]
      summary: List the books that are out on loan.
      responses:
        "200":
          description: The open loans.
          content:
            application/json:
              schema:
                type: array
                items: {$ref: "#/components/schemas/Loan"}
    post:
      operationId: createLoan
      tags: [loans]
      summary: Lend a book to the holder of a library card.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Loan"}
      responses:
        "201":
          description: The new loan.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Loan"}
        "409": {description: The book is already on loan.}
  /loans/{loan_id}:
    delete:
      operationId: endLoan
      tags: [loans]
      summary: End a loan, because the book is back.
      parameters:
        - name: loan_id
          in: path
          required: true
          schema: {type: integer, minimum: 1}
      responses:
        "204": {description: The loan is over.}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  responses:
    Book:
      description: The book.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Book"}
  schemas:
    Book:
      type: object
      required: [id, title, author]
      properties:
        id: {type: integer, readOnly: true}
        title: {type: string, minLength: 1}
        author: {type: string, minLength: 1}
        year: {type: integer, description: The year of first publication.}
    Loan:
      type: object
      required: [id, book_id, card]
      properties:
        id: {type: integer, readOnly: true}
        book_id: {type: integer, minimum: 1}
        card: {type: string, description: The number of the borrower's library card.}
