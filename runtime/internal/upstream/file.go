package upstream

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/nw/nw/runtime/internal/args"
	"github.com/nw/nw/runtime/internal/value"
)

// file is the content that a file argument describes.
type file struct {
	name, mediaType string
	data            []byte
}

// readFile resolves {filename?, content_type?, text | base64 | path}. accepted
// lists the media types that the spec allows, separated by commas.
func (c *Client) readFile(argument string, v value.Value, accepted string) (file, error) {
	f := file{name: v.Get("filename").Text, mediaType: v.Get("content_type").Text}
	sources := 0
	var err error
	for _, member := range v.Kids {
		switch member.Key {
		case "text":
			f.data = []byte(member.Text)
		case "base64":
			f.data, err = decodeBase64(member.Text)
		case "path":
			f.data, err = c.readLocal(member.Text)
			f.name = cmp.Or(f.name, filepath.Base(member.Text))
		default:
			continue
		}
		sources++
	}
	switch {
	case sources != 1:
		return file{}, args.Faultf("%s needs exactly one of text, base64 and path", argument)
	case err != nil:
		return file{}, args.Faultf("%s: %v", argument, err)
	case f.mediaType == "":
		f.mediaType = chooseMediaType(f.name, accepted)
	default:
		if _, _, err := mime.ParseMediaType(f.mediaType); err != nil || hasControl(f.mediaType) {
			return file{}, args.Faultf("%s.content_type is not a media type", argument)
		}
	}
	return f, nil
}

// decodeBase64 takes either alphabet, with or without padding.
func decodeBase64(text string) ([]byte, error) {
	encoding := base64.RawStdEncoding
	if strings.ContainsAny(text, "-_") {
		encoding = base64.RawURLEncoding
	}
	return encoding.DecodeString(strings.TrimRight(text, "=\r\n"))
}

func (c *Client) readLocal(name string) ([]byte, error) {
	if c.options.FilesDir == "" {
		return nil, errors.New("path works only on stdio with NW_FILES_DIR set; send text or base64")
	}
	if relative, err := filepath.Rel(c.options.FilesDir, name); err == nil && filepath.IsAbs(name) {
		name = relative
	}
	root, err := os.OpenRoot(c.options.FilesDir)
	if err != nil {
		return nil, fmt.Errorf("NW_FILES_DIR: %w", err)
	}
	defer func() { _ = root.Close() }()
	// Opening a pipe or a device could block for good.
	if info, err := root.Stat(name); err != nil {
		return nil, fmt.Errorf("path must name a file inside NW_FILES_DIR: %w", err)
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("path does not name a regular file")
	}
	source, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	data, err := io.ReadAll(io.LimitReader(source, c.options.MaxFileBytes+1))
	if int64(len(data)) > c.options.MaxFileBytes {
		return nil, fmt.Errorf("the file is over NW_MAX_REQUEST_BYTES (%d)", c.options.MaxFileBytes)
	}
	return data, err
}

// chooseMediaType goes by the file's name where the spec allows that type, and
// else by the spec.
func chooseMediaType(filename, accepted string) string {
	guess, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(filename)), ";")
	for pattern := range strings.SplitSeq(cmp.Or(accepted, "*/*"), ",") {
		if allowed, _ := path.Match(strings.TrimSpace(pattern), guess); allowed {
			return guess
		}
	}
	return cmp.Or(firstConcrete(accepted), "application/octet-stream")
}

func firstConcrete(mediaTypes string) string {
	for mediaType := range strings.SplitSeq(mediaTypes, ",") {
		if !strings.Contains(mediaType, "*") {
			return strings.TrimSpace(mediaType)
		}
	}
	return ""
}
