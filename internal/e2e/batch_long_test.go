//go:build real

package e2e

import "testing"

func TestABatchOf200RefundsWritesEachOnce(t *testing.T) { refundsInABatch(t, 200) }
