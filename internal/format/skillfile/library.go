package skillfile

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"rote/internal/format/jsonin"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// What a library's file says of itself.
const (
	libraryFormat  = "rote.library"
	libraryVersion = 1
)

// Name is what an exported library is saved as.
const Name = "rote-skills.json"

// File is an exported library.
type File struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// MemoryOnly counts the skills that were left out because they hold a sensitive literal.
	MemoryOnly int     `json:"memory_only_left_out,omitempty"`
	Skills     []Saved `json:"skills"`
}

// Saved is one skill in that file. Named secrets are in it by name only.
type Saved struct {
	Host          string      `json:"host"`
	Task          string      `json:"task"`
	Wordings      []string    `json:"wordings,omitempty"`
	ApproveWrites bool        `json:"approve_writes,omitempty"`
	Tool          *skill.Tool `json:"tool,omitempty"`
	// Obstacle says why the steps cannot be replayed.
	Obstacle string `json:"obstacle,omitempty"`
	skill.Script
}

// ErrTooManyToWrite refuses an export that could not be imported.
var ErrTooManyToWrite = fault.Invalid("", "one file holds at most %d skills and %d MB; export fewer, by host, state or search", MaxSkills, MaxSize>>20)

// Write returns a library's file.
func Write(skills []Saved, memoryOnly int) ([]byte, error) {
	data, err := json.Marshal(File{Format: libraryFormat, Version: libraryVersion, MemoryOnly: memoryOnly, Skills: skills},
		jsonv1.OmitEmptyWithLegacySemantics(true), json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.WithIndent("\t"))
	if len(data) >= MaxSize {
		return nil, ErrTooManyToWrite
	}
	return append(data, '\n'), err
}

func readLibrary(document jsonin.Document) ([]Entry, error) {
	// The version comes first, since another one may have other fields.
	var head struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	var file File
	switch err := document.Decode(&head); {
	case err != nil:
		return nil, err
	case !strings.EqualFold(head.Format, libraryFormat):
		return nil, document.Locate(fault.Invalid("format", "must be %q", libraryFormat))
	case head.Version != libraryVersion:
		return nil, document.Locate(fault.Invalid("version", "is %d, and this Rote reads version %d", head.Version, libraryVersion))
	}
	if err := document.Decode(&file); err != nil {
		return nil, err
	}
	if len(file.Skills) > MaxSkills {
		return nil, errTooMany
	}
	entries := make([]Entry, len(file.Skills))
	for i, saved := range file.Skills {
		var err error
		if entries[i], err = saved.entry(); err != nil {
			return nil, document.Locate(fault.Under(fmt.Sprintf("skills[%d]", i), err))
		}
	}
	// This comes last, so that a step which Rote cannot run is refused by its name and not by one of its fields.
	return entries, document.DecodeAll(&File{})
}

func (s Saved) entry() (e Entry, err error) {
	e.Format, e.ApproveWrites, e.NamesInputs = Library, s.ApproveWrites, len(s.Inputs) > 0
	if e.Host, err = skill.ParseHost(s.Host); err != nil {
		return e, err
	}
	for i := range s.Steps {
		lowerNames(&s.Steps[i])
	}
	if e.Task, e.Draft, err = skill.Adopt(s.Task, s.Script); err != nil {
		return e, err
	}
	if s.Tool != nil {
		if e.Tool, err = s.Tool.Checked(); err != nil {
			return e, fault.Under("tool", err)
		}
	}
	if s.Obstacle != "" {
		e.Draft.Obstacle = secret.Redact(fmt.Sprintf("%.500s", s.Obstacle), secret.Hidden)
	}
	for i, text := range s.Wordings {
		wording, err := skill.PublicWording(text, e.Draft.Inputs)
		if err == nil && !e.NamesInputs && len(wording.BlankSlots()) != len(e.Draft.Inputs) {
			err = fault.Invalid("", "must have as many quoted values as the task")
		}
		if err == nil {
			err = wording.Check(e.Draft.Inputs)
		}
		if err != nil {
			return e, renamed(fmt.Sprintf("wordings[%d]", i), err)
		}
		e.Wordings = append(e.Wordings, wording)
	}
	return e, nil
}

// lowerNames puts the words that Rote knows only in lower case into it.
func lowerNames(step *skill.Step) {
	step.Action = skill.Action(strings.ToLower(string(step.Action)))
	step.Direction, step.Dialog, step.Button = strings.ToLower(step.Direction), strings.ToLower(step.Dialog), strings.ToLower(step.Button)
	lowerTarget(step.Target)
	lowerTarget(step.To)
}

func lowerTarget(target *skill.Target) {
	for ; target != nil; target = target.Frame {
		if target.Role = strings.ToLower(target.Role); target.Mark != nil {
			target.Mark.By = strings.ToLower(target.Mark.By)
		}
		for i, scope := range target.Within {
			target.Within[i].Kind = skill.ScopeKind(strings.ToLower(string(scope.Kind)))
		}
	}
}
