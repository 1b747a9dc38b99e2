package rasa

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/secret"
)

// MaxFileBytes is the size of the largest file of a project that is kept.
const MaxFileBytes = 8 << 20

var (
	toolFolders = strings.Fields(".git .hg .svn .rasa .venv venv .tox .nox .cache .idea .mypy_cache .pytest_cache .ruff_cache .ipynb_checkpoints " +
		"__pycache__ node_modules site-packages conda-meta .ssh .aws")
	skippedEndings = strings.Fields(".gz .tgz .tar .zip .pkl .pickle .h5 .pt .pth .bin .onnx .safetensors .ckpt .npy .npz .joblib .pyc .so .dll .whl " +
		".db .db-wal .db-shm .sqlite .sqlite3 .png .jpg .jpeg .gif .ico .webp .pdf .mp3 .mp4 .wav .woff .woff2 .ttf .pem .key .p12 .pfx .jks")
	keyFiles = strings.Fields("id_rsa id_ecdsa id_ed25519 .netrc .pgpass .git-credentials")

	// EnvironmentMarkers are the names that make the folder they are in a virtual environment, whatever it is called.
	EnvironmentMarkers = []string{"pyvenv.cfg", "conda-meta"}
)

// SkipsFolder reports whether a folder of this name belongs to a tool, and not to the project.
func SkipsFolder(name string) bool { return slices.Contains(toolFolders, name) }

// SkipsFile reports whether a path in a project is a model, a key, a tool's file or a binary one.
func SkipsFile(name string) bool {
	ending := strings.ToLower(path.Ext(name))
	return slices.Contains(skippedEndings, ending) || slices.Contains(keyFiles, path.Base(name)) ||
		strings.HasPrefix(name, "models/") && ending != ".py" || slices.ContainsFunc(strings.Split(path.Dir(name), "/"), SkipsFolder)
}

// Layout says which of a zip's paths are the project's.
type Layout struct {
	root         string
	environments map[string]bool
}

// LayoutOf finds the folder that a project was zipped in, and its virtual environments.
func LayoutOf(paths []string) Layout {
	layout := Layout{environments: map[string]bool{}}
	tops := map[string]bool{}
	for _, name := range paths {
		tops[name[:strings.Index(name, "/")+1]] = true
		for _, marker := range EnvironmentMarkers {
			if folder, _, found := strings.Cut(name+"/", "/"+marker+"/"); found {
				layout.environments[folder] = true
			}
		}
	}
	for top := range tops {
		if len(tops) == 1 && !slices.Contains([]string{"data/", "domain/", "actions/", "tests/", "models/"}, top) {
			layout.root = top
			delete(layout.environments, strings.TrimSuffix(top, "/"))
		}
	}
	return layout
}

// Path is a zip's path inside the project.
func (l Layout) Path(name string) string { return strings.TrimPrefix(name, l.root) }

// Skips reports whether a zip's path is left out.
func (l Layout) Skips(name string) bool {
	for folder := path.Dir(name); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if l.environments[folder] {
			return true
		}
	}
	return SkipsFile(l.Path(name))
}

var projectKeys = regexp.MustCompile(`(?m)^(?:intents|responses|nlu|stories|flows|pipeline|policies|action_endpoint|recipe):`)

// IsProjectFile reports whether a file is a Rasa project's domain, configuration or training data.
func IsProjectFile(name, content string) bool {
	return (strings.HasSuffix(name, ".yml") || strings.HasSuffix(name, ".yaml")) && projectKeys.MatchString(content)
}

var (
	variableValue = regexp.MustCompile(`(?m)^([ \t#]*(?:export )?[\w.]+[ \t]*=[ \t]*["']?)([^"'\r\n]+)`)
	plainSetting  = regexp.MustCompile(`^(?:[\d.]{1,7}|[a-z]+://.*|\$.*|[A-Za-z]{1,11}|[a-z]+(?:[-.][a-z\d]{1,8})+|\s*)$`)
	channelSecret = regexp.MustCompile(`(?m)^([ \t#]*(?:verify|\w*key):[ \t]*["']?)[^\s"'$<][^"'\r\n]*`)
)

// Scrub masks a file's secrets. The files that are meant for secrets are masked more freely than the rest.
func Scrub(name, content string) string {
	content = secret.Scrub(content)
	switch base := path.Base(name); {
	case strings.HasPrefix(base, ".env"), strings.HasSuffix(base, ".env"):
		return variableValue.ReplaceAllStringFunc(content, func(line string) string {
			if parts := variableValue.FindStringSubmatch(line); !plainSetting.MatchString(parts[2]) {
				return parts[1] + secret.Hidden
			}
			return line
		})
	case strings.HasPrefix(base, "credentials"), strings.HasPrefix(base, "endpoints"):
		return channelSecret.ReplaceAllString(content, "${1}"+secret.Hidden)
	}
	return content
}
