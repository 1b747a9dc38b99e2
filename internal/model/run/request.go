package run

import (
	"strings"
	"time"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// The limits of a request.
const (
	MaxSecrets         = 50
	MaxSecretLength    = 16 << 10
	MaxFiles           = 20
	MaxFileBytes       = 10 << 20
	MaxAllowedHosts    = 50
	MaxStepTimeoutMS   = 120_000
	DefaultStepTimeout = 5 * time.Second
)

// Fallback is who takes a task that no skill can finish.
type Fallback string

// The fallbacks of a run.
const (
	FallbackAgent Fallback = "agent"
	FallbackCoach Fallback = "coach"
	FallbackNone  Fallback = "none"
)

// Request is a call by task, as JSON has it. Its options also serve a call by skill.
type Request struct {
	Task string `json:"task"`
	// URL is where the run starts. The default is the task's first address, and then the skill's own.
	URL string `json:"url,omitempty"`
	// Host picks the skill when there is no address.
	Host string `json:"host,omitempty"`
	// Steps make the run a demonstration.
	Steps []skill.Step `json:"steps,omitempty"`
	// Secrets are for this run only.
	Secrets map[string]string `json:"secrets,omitempty"`
	// Files are what upload steps send, by file name. JSON has them in base64.
	Files         map[string][]byte `json:"files,omitempty"`
	Fallback      Fallback          `json:"fallback,omitempty"`
	StepTimeoutMS int               `json:"step_timeout_ms,omitempty"`
	// SignIn names the saved sign-in to start with. The default is the one that the skill was taught with.
	SignIn string `json:"sign_in,omitempty"`
	// SaveSignIn saves the browser's cookies and storage under this name if the run succeeds, with the run's task as the way to renew them.
	SaveSignIn string `json:"save_sign_in,omitempty"`
	// AllowHosts are the other hosts that the agent may visit.
	AllowHosts []string `json:"allow_hosts,omitempty"`
	// Rehearse replays up to the first write, and sends none.
	Rehearse bool `json:"rehearse,omitempty"`
	// Coach has the run wait for a person before each step. If neither a skill nor the agent takes the task, the person teaches it.
	Coach bool `json:"coach,omitempty"`
	// Teach has a person do the task on the live page, even if a skill knows it.
	Teach bool `json:"teach,omitempty"`
}

// StepTimeout is the longest wait for a step's target, and again for its effect.
func (r Request) StepTimeout() time.Duration {
	if r.StepTimeoutMS == 0 {
		return DefaultStepTimeout
	}
	return time.Duration(r.StepTimeoutMS) * time.Millisecond
}

// Setup returns what a run keeps of its request.
func (r Request) Setup() Setup { return Setup{r.SignIn, r.SaveSignIn, r.StepTimeoutMS} }

func (r *Request) checkOptions() error {
	const nameRule = "must be up to 64 letters, digits and _ . -"
	switch {
	case r.Fallback != "" && r.Fallback != FallbackAgent && r.Fallback != FallbackCoach && r.Fallback != FallbackNone:
		return fault.Invalid("fallback", "must be agent, coach or none")
	case r.StepTimeoutMS < 0 || r.StepTimeoutMS > MaxStepTimeoutMS:
		return fault.Invalid("step_timeout_ms", "must be from 1 to %d", MaxStepTimeoutMS)
	case r.SignIn != "" && !skill.ValidName(r.SignIn):
		return fault.Invalid("sign_in", nameRule)
	case r.SaveSignIn != "" && !skill.ValidName(r.SaveSignIn):
		return fault.Invalid("save_sign_in", nameRule)
	case r.Rehearse && (r.Steps != nil || r.Coach || r.Teach || r.SaveSignIn != ""):
		return fault.Invalid("rehearse", "is for a replay, and cannot be given with steps, coach, teach or save_sign_in")
	case r.Steps != nil && (r.Coach || r.Teach):
		return fault.Invalid("steps", "cannot be given with coach or teach, where a person does the steps")
	case r.SaveSignIn != "" && r.SignIn != "":
		return fault.Invalid("sign_in", "cannot be given with save_sign_in, whose run starts signed out")
	}
	return nil
}

func (r *Request) checkSecrets() error {
	if len(r.Secrets) > MaxSecrets {
		return fault.Invalid("secrets", "has more than %d secrets", MaxSecrets)
	}
	for name, value := range r.Secrets {
		if !skill.ValidName(name) {
			return fault.Invalid("secrets", "each name must be up to 64 letters, digits and _ . -")
		}
		if value == "" || len(value) > MaxSecretLength {
			return fault.Invalid("secrets."+name, "must have from 1 to %d bytes", MaxSecretLength)
		}
	}
	return nil
}

func (r *Request) checkFiles() error {
	total := 0
	for name, data := range r.Files {
		if name == "" || name == "." || name == ".." || len(name) > 255 || strings.ContainsAny(name, "/\\\x00") {
			return fault.Invalid("files", "%.80q is not a file's name", name)
		}
		total += len(data)
	}
	if len(r.Files) > MaxFiles || total > MaxFileBytes {
		return fault.Invalid("files", "may be at most %d files and %d MB in all", MaxFiles, MaxFileBytes>>20)
	}
	return nil
}
