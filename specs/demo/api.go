package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const pageSize = 2

type book struct {
	ID     int    `json:"id"`
	Title  string `json:"title"`
	Author string `json:"author"`
	Year   int    `json:"year,omitempty"`
}

type loan struct {
	ID     int    `json:"id"`
	BookID int    `json:"book_id"`
	Card   string `json:"card"`
}

// library is the data behind the API that library.yaml describes.
type library struct {
	books  []book
	loans  []loan
	lastID int
}

// newAPI serves a library of three books to callers with the token, one request at a time.
func newAPI(token string) http.Handler {
	l := &library{lastID: 3, loans: []loan{}, books: []book{
		{1, "Frankenstein", "Mary Shelley", 1818},
		{2, "Persuasion", "Jane Austen", 1817},
		{3, "Middlemarch", "George Eliot", 1871},
	}}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /v1/books", l.listBooks)
	routes.HandleFunc("POST /v1/books", l.addBook)
	routes.HandleFunc("GET /v1/books/{id}", l.getBook)
	routes.HandleFunc("DELETE /v1/books/{id}", l.deleteBook)
	routes.HandleFunc("GET /v1/loans", l.listLoans)
	routes.HandleFunc("POST /v1/loans", l.createLoan)
	routes.HandleFunc("DELETE /v1/loans/{id}", l.endLoan)
	var mu sync.Mutex
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			refuse(w, http.StatusUnauthorized, "wrong token")
			return
		}
		mu.Lock()
		defer mu.Unlock()
		routes.ServeHTTP(w, r)
	})
}

func (l *library) listBooks(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	books := slices.DeleteFunc(slices.Clone(l.books), func(b book) bool { return !strings.Contains(b.Author, query.Get("author")) })
	page, _ := strconv.Atoi(query.Get("page"))
	page = max(1, min(page, len(books)+1))
	if books = books[min((page-1)*pageSize, len(books)):]; len(books) > pageSize {
		books = books[:pageSize]
		query.Set("page", strconv.Itoa(page+1))
		w.Header().Set("Link", fmt.Sprintf(`<%s?%s>; rel="next"`, r.URL.Path, query.Encode()))
	}
	reply(w, http.StatusOK, books)
}

func (l *library) addBook(w http.ResponseWriter, r *http.Request) {
	var b book
	if decode(w, r, &b) {
		b.ID = l.nextID()
		l.books = append(l.books, b)
		reply(w, http.StatusCreated, b)
	}
}

func (l *library) getBook(w http.ResponseWriter, r *http.Request) {
	if i := l.findBook(w, pathID(r)); i >= 0 {
		reply(w, http.StatusOK, l.books[i])
	}
}

func (l *library) deleteBook(w http.ResponseWriter, r *http.Request) {
	if i := l.findBook(w, pathID(r)); i >= 0 {
		l.books = slices.Delete(l.books, i, i+1)
		w.WriteHeader(http.StatusNoContent)
	}
}

func (l *library) listLoans(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusOK, l.loans)
}

func (l *library) createLoan(w http.ResponseWriter, r *http.Request) {
	var wanted loan
	if !decode(w, r, &wanted) || l.findBook(w, wanted.BookID) < 0 {
		return
	}
	if slices.ContainsFunc(l.loans, func(open loan) bool { return open.BookID == wanted.BookID }) {
		refuse(w, http.StatusConflict, "the book is already on loan")
		return
	}
	wanted.ID = l.nextID()
	l.loans = append(l.loans, wanted)
	reply(w, http.StatusCreated, wanted)
}

func (l *library) endLoan(w http.ResponseWriter, r *http.Request) {
	i := slices.IndexFunc(l.loans, func(open loan) bool { return open.ID == pathID(r) })
	if i < 0 {
		refuse(w, http.StatusNotFound, "there is no such loan")
		return
	}
	l.loans = slices.Delete(l.loans, i, i+1)
	w.WriteHeader(http.StatusNoContent)
}

func (l *library) nextID() int {
	l.lastID++
	return l.lastID
}

// findBook returns a book's index, or answers 404 and returns -1.
func (l *library) findBook(w http.ResponseWriter, id int) int {
	i := slices.IndexFunc(l.books, func(b book) bool { return b.ID == id })
	if i < 0 {
		refuse(w, http.StatusNotFound, "there is no such book")
	}
	return i
}

func pathID(r *http.Request) int {
	id, _ := strconv.Atoi(r.PathValue("id")) // nothing has the id 0
	return id
}

func decode(w http.ResponseWriter, r *http.Request, v any) bool {
	err := json.NewDecoder(r.Body).Decode(v)
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
	}
	return err == nil
}

func refuse(w http.ResponseWriter, status int, message string) {
	reply(w, status, map[string]string{"message": message})
}

func reply(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(v) // a client that has gone needs no answer
}
