package browser

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

const profilePattern = "rote-chromium-%d-"

// newProfileFolder makes a private folder for one Chromium, and removes those that killed Rotes left behind.
func newProfileFolder() (string, error) {
	leftovers, _ := filepath.Glob(filepath.Join(os.TempDir(), "rote-chromium-*")) // the pattern is valid
	for _, folder := range leftovers {
		var pid int
		if _, err := fmt.Sscanf(filepath.Base(folder), profilePattern, &pid); err == nil && pid > 0 && errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
			_ = os.RemoveAll(folder)
		}
	}
	return os.MkdirTemp("", fmt.Sprintf(profilePattern, os.Getpid()))
}

// harmlessEnvironment keeps Rote's keys and tokens out of the processes that run other people's pages.
func harmlessEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return slices.ContainsFunc([]string{"ROTE_", "OPENAI_", "DATABASE_URL=", "PG"}, func(prefix string) bool { return strings.HasPrefix(entry, prefix) })
	})
}

// startupOutput keeps the first of what Chromium prints, which says why it did not start. The rest may quote pages, and is dropped.
type startupOutput struct {
	mu   sync.Mutex
	text []byte
}

func (o *startupOutput) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.text = append(o.text, data[:min(len(data), 2000-len(o.text))]...)
	return len(data), nil
}

func (o *startupOutput) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return strings.TrimSpace(string(o.text))
}
