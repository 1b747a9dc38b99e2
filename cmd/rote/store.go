package main

import (
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"rote/internal/app"
)

// storeFlags say which install a command works on.
type storeFlags struct {
	Data        string `env:"ROTE_DATA" default:"${data}" help:"The folder for the embedded database and the sealing key."`
	DatabaseURL string `env:"DATABASE_URL" placeholder:"URL" help:"An existing Postgres, in place of the embedded one."`
	Key         string `env:"ROTE_KEY" placeholder:"BASE64" help:"The sealing key (32 bytes), where several processes share a database."`
}

func (f storeFlags) config(log *slog.Logger) app.Config {
	return app.Config{Log: log, Data: f.Data, DatabaseURL: f.DatabaseURL, Key: f.Key}
}

// addressFlags say where people reach an install.
type addressFlags struct {
	Listen    string `env:"ROTE_LISTEN" default:"127.0.0.1:8080" help:"The address to serve on."`
	PublicURL string `env:"ROTE_PUBLIC_URL" placeholder:"URL" help:"The address at which people reach Rote, if that is through a proxy."`
}

func (f addressFlags) check() error {
	if f.PublicURL == "" {
		return nil
	}
	u, err := url.Parse(f.PublicURL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || strings.TrimRight(f.PublicURL, "/") != u.Scheme+"://"+u.Host {
		return fmt.Errorf("ROTE_PUBLIC_URL must be an address with no path, such as https://rote.example.com, and is %q", f.PublicURL)
	}
	return nil
}

// defaultDataFolder keeps root's data out of its home, which the user that Postgres runs as cannot enter.
func defaultDataFolder() string {
	if os.Geteuid() == 0 {
		return "/var/lib/rote"
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return filepath.Join(data, "rote")
	}
	home, err := os.UserHomeDir()
	switch {
	case err != nil:
		return "rote-data"
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", "rote")
	}
	return filepath.Join(home, ".local", "share", "rote")
}
