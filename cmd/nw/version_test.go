package main

import (
	"regexp"
	"testing"
)

func TestVersionOutsideARelease(t *testing.T) {
	if got := nw(t, 0, "--version").stdout; !regexp.MustCompile(`^nw version (\(devel\)|v\d\S+)\n$`).MatchString(got) {
		t.Errorf("got %q", got)
	}
}
