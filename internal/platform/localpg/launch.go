package localpg

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const pollInterval = 5 * time.Millisecond

// launch starts Postgres and waits until it accepts connections. Only ctx limits the wait, because recovery
// after a crash takes as long as it takes.
func (c *cluster) launch(ctx context.Context) (*process, error) {
	busy, err := c.waitUntilIdle(ctx)
	if err != nil {
		return nil, err
	}
	defer busy.Close()
	if err := c.clearStalePidFile(); err != nil {
		return nil, err
	}

	args := []string{"-D", c.dir}
	for _, setting := range c.settings() {
		args = append(args, "-c", setting)
	}
	// A server that someone started by hand has its own pid file, and may well be ready.
	foreign := readPidFile(c.dir).pid
	postgres, err := c.supervise(busy, "postgres", args)
	if err != nil {
		return nil, err
	}
	for {
		if file := readPidFile(c.dir); file.ready && file.pid != foreign {
			return postgres, nil
		}
		select {
		case <-postgres.exited:
			return nil, errors.Join(fmt.Errorf("the server did not start on %s", c.dir), postgres.stop())
		case <-ctx.Done():
			_ = postgres.stop() // It fails because it was interrupted.
			return nil, ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// settings go on the command line, where they outrank postgresql.conf.
func (c *cluster) settings() []string {
	settings := []string{
		"listen_addresses=",
		"port=" + port,
		"unix_socket_directories=" + c.socket.dir,
		"unix_socket_permissions=0700",
		"timezone=UTC",
		"jit=off", // Compiling costs more than Rote's short queries do.

		// Keep values out of the log. An ERROR's own text can quote one ("invalid input syntax: ..."), and
		// "log" is the level just above it. The client still gets the whole error.
		"log_min_messages=log",
		"log_error_verbosity=terse",
		"log_min_error_statement=panic",
		"log_statement=none",
		"log_min_duration_statement=-1",
		"log_parameter_max_length=0",
		"log_parameter_max_length_on_error=0",
		"log_destination=stderr",
		"logging_collector=off",
		"log_line_prefix=",
	}
	if c.disposable {
		settings = append(settings, "fsync=off", "full_page_writes=off", "max_connections=300")
	}
	return settings
}
