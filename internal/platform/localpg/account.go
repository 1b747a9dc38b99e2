package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// account is the system user that Postgres runs as. The zero value is Rote's own user.
type account struct {
	name       string
	credential *syscall.Credential
}

// chooseAccount picks another user when Rote is root, since Postgres refuses to run as root.
func chooseAccount(dir string) (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	// A cluster stays with its owner, even if a postgres user has been added since.
	if uid, gid, ok := ownerOf(dir); ok && uid != 0 {
		if u, err := user.LookupId(strconv.FormatUint(uint64(uid), 10)); err == nil {
			return account{u.Username, &syscall.Credential{Uid: uid, Gid: gid}}, nil
		}
	}
	for _, name := range []string{"postgres", "nobody"} {
		u, err := user.Lookup(name)
		if err != nil {
			continue
		}
		// macOS's nobody is -2, which wraps to the right number.
		uid, uidErr := strconv.ParseInt(u.Uid, 10, 64)
		gid, gidErr := strconv.ParseInt(u.Gid, 10, 64)
		if uidErr == nil && gidErr == nil {
			return account{name, &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, nil
		}
	}
	return account{}, errors.New("it cannot run as root, and there is no user named postgres or nobody: add one, or run Rote as an ordinary user")
}

func ownerOf(path string) (uid, gid uint32, ok bool) {
	var stat syscall.Stat_t
	if syscall.Stat(path, &stat) != nil {
		return 0, 0, false
	}
	return stat.Uid, stat.Gid, true
}

// command prepares a program to run as the account, with none of Rote's settings in its environment.
func (a account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C"}
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "LOCALE_ARCHIVE"} {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: a.credential}
	return cmd
}

// detachedCommand runs in a session of its own, so that a terminal's Ctrl-C reaches Rote alone and Rote can
// finish its work before Postgres stops.
func (a account) detachedCommand(program string, args ...string) *exec.Cmd {
	cmd := a.command(context.Background(), program, args...)
	cmd.SysProcAttr.Setsid = true
	cmd.WaitDelay = time.Second // The children of a killed Postgres can hold its output open.
	return cmd
}

func (a account) own(path string) error {
	if a.credential == nil {
		return nil
	}
	return os.Lchown(path, int(a.credential.Uid), int(a.credential.Gid))
}

// adopt hands the account a cluster that is not yet its own, such as a backup that root unpacked.
func (a account) adopt(dir string) error {
	if uid, _, _ := ownerOf(dir); a.credential != nil && uid != a.credential.Uid {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || path == dir {
				return err
			}
			return a.own(path)
		})
		if err != nil {
			return err
		}
		// The folder goes last, so that an interrupted hand-over is done again.
		if err := a.own(dir); err != nil {
			return err
		}
	}
	return os.Chmod(dir, 0o700)
}

// openPathTo lets the account reach dir. It opens dir's parent, which is Rote's, and no folder above that.
func (a account) openPathTo(ctx context.Context, dir string) error {
	if a.credential == nil {
		return nil
	}
	parent := filepath.Dir(dir)
	closed, err := a.firstClosedFolder(ctx, parent)
	if err != nil || closed == "" {
		return err
	}
	if home, _ := os.UserHomeDir(); closed != parent || closed == home {
		return fmt.Errorf("under root it runs as the user %s, who cannot enter %s: set ROTE_DATA to a folder outside it, such as /var/lib/rote, or run Rote as an ordinary user", a.name, closed)
	}
	info, err := os.Stat(parent)
	if err != nil {
		return err
	}
	return os.Chmod(parent, info.Mode()|0o011)
}

// firstClosedFolder returns the topmost folder on the way to dir that the account cannot enter, or "".
// It tries them as the account, since mode bits leave out access lists.
func (a account) firstClosedFolder(ctx context.Context, dir string) (string, error) {
	const script = `for dir; do cd "$dir" 2>/dev/null || { printf %s "$dir"; break; }; done`
	var folders []string
	for ; dir != "/"; dir = filepath.Dir(dir) {
		folders = append([]string{dir}, folders...)
	}
	out, err := a.command(ctx, "/bin/sh", append([]string{"-c", script, "sh"}, folders...)...).Output()
	if err != nil {
		return "", fmt.Errorf("run a program as the user %s: %w", a.name, err)
	}
	return strings.TrimSpace(string(out)), nil
}
