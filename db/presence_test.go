package db_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"rote/db"
)

func TestALostConnectionIsToldFromAWrongStatement(t *testing.T) {
	for err, want := range map[error]bool{
		pgconn.ErrConnClosed:           true,
		io.ErrUnexpectedEOF:            true,
		&pgconn.PgError{Code: "57P01"}: true,
		&pgconn.PgError{Code: "23505"}: false,
	} {
		if got := db.Unreachable(fmt.Errorf("saving: %w", err)); got != want {
			t.Errorf("%v: unreachable is %v", err, got)
		}
	}
}
