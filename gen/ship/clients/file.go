package clients

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/nw/nw/gen"
)

const byteOrderMark = "\uFEFF"

// Advice says how the server's variables get their values. It is empty if there are none.
func (c Client) Advice(s Server) string {
	if len(s.Variables) == 0 {
		return ""
	}
	return c.format.advice(strings.Join(s.Variables, ", "))
}

// Merge returns the text of a client's file with the server in it. Given no
// text, it returns a file with that server alone.
func (c Client) Merge(text string, s Server) (string, error) {
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return "", errors.New("it is not UTF-8; save it in that encoding")
	}
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	} else if strings.Contains(text, "\r") && !strings.Contains(text, "\n") {
		return "", errors.New("its lines end in CR alone; save it with LF or CRLF")
	}
	body := strings.TrimPrefix(text, byteOrderMark)
	merged, err := c.format.merge(body, s, newline)
	if err != nil {
		return "", err
	}
	return text[:len(text)-len(body)] + merged, nil
}

// Write merges the server into a file, which it makes if need be.
func (c Client) Write(path string, s Server) (changed bool, err error) {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if target, linkErr := os.Readlink(path); err != nil && linkErr == nil {
		return false, fmt.Errorf("%s is a link to %s, which does not exist", path, target)
	}
	merged, err := c.Merge(string(old), s)
	if err != nil {
		return false, fmt.Errorf("%s is left as it is: %w", path, err)
	}
	if merged == string(old) {
		return false, nil
	}
	return true, gen.ReplaceFile(path, []byte(merged))
}
