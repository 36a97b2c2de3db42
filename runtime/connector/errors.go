package connector

import "fmt"

// Category tells a caller what to do about a failure.
type Category string

// The categories: change the request, get access, try again later, or give up.
const (
	Business  Category = "BUSINESS"
	Auth      Category = "AUTH"
	Retryable Category = "RETRYABLE"
	Fatal     Category = "FATAL"
)

// Error is a failed call, as the caller will read it.
type Error struct {
	Code     string
	Category Category
	Message  string
}

// Errorf makes an Error in this category.
func (c Category) Errorf(code, format string, args ...any) *Error {
	return &Error{Code: code, Category: c, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	return e.Code + " [" + string(e.Category) + "]: " + e.Message
}
