package pgtest

import (
	"os"
	"strconv"
	"testing"

	"github.com/jackc/pgx/v5"
)

func TestMain(m *testing.M) { os.Exit(Main(m)) }

func TestParallelTestsGetSeparateDatabases(t *testing.T) {
	for i := range 4 {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			if err := Execute(URL(t), "CREATE TABLE only_once (id int)"); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestDatabaseIsDroppedDespiteAnOpenConnection(t *testing.T) {
	var url string
	var conn *pgx.Conn
	if !t.Run("user", func(t *testing.T) {
		url = URL(t)
		var err error
		if conn, err = pgx.Connect(t.Context(), url); err != nil {
			t.Fatal(err)
		}
	}) {
		return
	}
	defer conn.Close(t.Context())
	if err := Execute(url, "SELECT 1"); err == nil {
		t.Error("the database outlived its test")
	}
}

func TestWithDatabase(t *testing.T) {
	for _, connString := range []string{
		"postgres://ann:pw@db.example:6543/old?sslmode=disable",
		"postgresql://ann@db.example:6543?dbname=old",
		"postgres:///old?host=%2Frun%2Fpg&port=6543&user=ann",
		"host=db.example port=6543 user=ann dbname=old",
	} {
		config, err := pgx.ParseConfig(withDatabase(connString, "fresh"))
		if err != nil {
			t.Fatalf("%s: %v", connString, err)
		}
		if config.Database != "fresh" || config.User != "ann" || config.Port != 6543 {
			t.Errorf("%s: got database %q, user %q, port %d", connString, config.Database, config.User, config.Port)
		}
	}
}
