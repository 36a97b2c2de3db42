// Package tenant says whose account a call uses.
package tenant

import (
	"fmt"
	"os"
	"strings"
)

// Env looks a variable up, as os.LookupEnv does.
type Env func(name string) (string, bool)

// Read returns a variable, or else the content of the file that NAME_FILE
// names. The file is read each time, so a rotated secret needs no restart.
func (env Env) Read(name string) (text string, set bool, err error) {
	if text, set = env(name); text != "" {
		return text, true, nil
	}
	path, _ := env(name + "_FILE")
	if path == "" {
		return "", set, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", false, fmt.Errorf("%s_FILE: %w", name, err)
	}
	return strings.TrimSpace(string(data)), true, nil
}

// Config is an account on a connector.
type Config struct {
	// Values are its secrets and other variables.
	Values Env
}
