# `make generate` compiles these connectors into generated/.
connectors:
  # An example. `make demo` runs it against the small API in demo/.
  library:
    spec: library.yaml
    tools:
      create_loan:
        keywords: [borrow, checkout]
      end_loan:
        name: return_book
        kind: write # a DELETE, but nothing is lost
      delete_book:
        blocked: true
