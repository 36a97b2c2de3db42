//go:build isolation

package integration_test

import "testing"

func TestTenantsNeverMixAtFullSize(t *testing.T) { wantTenantsApart(t, 100_000) }
