package localpg

import (
	"context"
	"fmt"
)

// Installed returns the major version of the Postgres that would make a new cluster in dir. It writes and downloads nothing.
// Its error says how to install one.
func Installed(ctx context.Context, dir string) (major string, err error) {
	as, err := chooseAccount(dir)
	if err != nil {
		return "", err
	}
	found, ok := systemFinder().installed(ctx, as, "")
	if !ok {
		return "", fmt.Errorf("there is no Postgres on this machine; install it with `%s`, or set DATABASE_URL", installCommand(""))
	}
	return found.major, nil
}
