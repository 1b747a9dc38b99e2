package hosts

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/format/filein"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// VariablePrefix begins the name of every variable that a secret can be bound to. Without such a rule,
// anyone who can name a secret could have Rote type its own key or database password into a site.
const VariablePrefix = "ROTE_SECRET_"

// maxSecretFile has room for the longest secret in UTF-32, with a byte order mark and a line ending.
const maxSecretFile = 4 * (run.MaxSecretLength + 3)

var variableName = regexp.MustCompile(`^` + VariablePrefix + `\w{1,100}$`)

// SecretInput gives a named secret its value in exactly one way.
type SecretInput struct {
	Value string `json:"value,omitempty"`
	// Variable is the name of an environment variable that begins with VariablePrefix.
	Variable string `json:"variable,omitempty"`
	// File is a path inside the secrets folder.
	File string `json:"file,omitempty"`
}

// Permit lets only an admin bind a secret to Rote's own environment or files. A builder could otherwise have
// a restricted host's secret typed on a site of their own.
func (s SecretInput) Permit(ctx context.Context) error {
	if (s.Variable != "" || s.File != "") && auth.ActorOf(ctx).Role != auth.Admin {
		return fault.New(fault.KindForbidden, "only an admin can bind a secret to a variable or a file; give a value instead")
	}
	return nil
}

// Vault reads the values of named secrets.
type Vault struct {
	store *db.DB
	// folder holds the files that secrets can be bound to.
	folder string
}

// NewVault returns a vault whose bound files lie in a folder.
func NewVault(store *db.DB, folder string) *Vault { return &Vault{store: store, folder: folder} }

// For returns a host's named secrets, and the hosts on which they may be typed. One whose variable or file is missing, empty or not text is left out.
func (v *Vault) For(ctx context.Context, hostName string) (values map[string]string, typedOn []string, err error) {
	if err := scope.CheckHost(ctx, hostName); err != nil {
		return nil, nil, err
	}
	providers, err := v.store.Hosts.IdentityProviders(ctx, hostName)
	if err != nil {
		return nil, nil, err
	}
	secrets, err := v.store.Secrets.Open(ctx, hostName)
	values = map[string]string{}
	for _, s := range secrets {
		switch s.Source {
		case host.SecretVariable:
			s.Value = os.Getenv(s.Binding)
		case host.SecretFile:
			s.Value = v.readFile(s.Binding)
		}
		if s.Value != "" {
			values[s.Name] = s.Value
		}
	}
	return values, append([]string{hostName}, providers...), err
}

func (v *Vault) readFile(name string) string {
	file, err := os.OpenInRoot(v.folder, name)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSecretFile+1))
	if err != nil || len(data) > maxSecretFile {
		return ""
	}
	data, _, err = filein.Decode(data, "")
	if value := strings.TrimRight(string(data), "\r\n"); err == nil && len(value) <= run.MaxSecretLength {
		return value
	}
	return ""
}

func (v *Vault) check(name string, input SecretInput) (host.Secret, error) {
	named := host.Secret{Name: name, Source: host.SecretValue}
	given := 0
	for _, way := range []string{input.Value, input.Variable, input.File} {
		if way != "" {
			given++
		}
	}
	switch {
	case !skill.ValidName(name):
		return named, fault.Invalid("name", "must be up to 64 letters, digits and _ . -")
	case given != 1:
		return named, fault.Invalid("value", "give exactly one of a value, a variable and a file")
	case len(input.Value) > run.MaxSecretLength:
		return named, fault.Invalid("value", "is longer than %d bytes", run.MaxSecretLength)
	case input.Variable != "":
		if !variableName.MatchString(input.Variable) {
			return named, fault.Invalid("variable", "must be a name that begins with %s", VariablePrefix)
		}
		named.Source, named.Binding = host.SecretVariable, input.Variable
	case input.File != "":
		file := strings.TrimPrefix(input.File, filepath.Clean(v.folder)+string(filepath.Separator))
		if !filepath.IsLocal(file) || len(file) > 255 || strings.ContainsRune(file, 0) {
			return named, fault.Invalid("file", "must lie inside %s, the folder that ROTE_SECRETS_DIR names", v.folder)
		}
		named.Source, named.Binding = host.SecretFile, file
	}
	return named, nil
}
