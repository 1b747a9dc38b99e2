// Package skillfile reads skills from files, and writes a library as one. It knows Rote's own format, recordings of
// Chrome DevTools' Recorder, and OpenSwarm's skill files, singly or zipped. It does no I/O.
package skillfile

import (
	"bytes"
	"errors"
	"path"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/format/filein"
	"rote/internal/format/jsonin"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// The limits of one file. MaxSize also bounds what a zip unpacks to.
const (
	MaxSize   = 32 << 20
	MaxSkills = 5000
)

// Format is a kind of file.
type Format string

// The kinds of file that are read.
const (
	Library   Format = "rote"
	Recording Format = "recorder"
	OpenSwarm Format = "openswarm"
)

// Entry is one skill of a file, checked and ready to be kept.
type Entry struct {
	// Path is its file in a zip, or empty.
	Path   string
	Format Format
	Host   string
	Task   skill.Task
	// Wordings are further ways to ask for it.
	Wordings []skill.Wording
	// NamesInputs is set if the inputs are the file's own, and not only proposed.
	NamesInputs   bool
	ApproveWrites bool
	// Tool has no name unless the skill is to be offered as one.
	Tool  skill.Tool
	Draft skill.Draft
	// Notes say where Rote does something else than the file says, or where the skill needs a person's care.
	Notes []string
}

// Read returns every skill of a file, or the first fault, with its entry and its line.
func Read(data []byte) ([]Entry, error) {
	if len(data) > MaxSize {
		return nil, fault.New(fault.KindTooLarge, "the file is larger than %d MB", MaxSize>>20)
	}
	if !filein.IsZip(data) {
		return readFile(data)
	}
	files, err := filein.Zip(data, filein.Limits{Entries: MaxSkills, Unpacked: MaxSize, Skip: func(name string) bool {
		return !strings.EqualFold(path.Ext(name), ".json")
	}})
	if err == nil && len(files) == 0 {
		err = fault.Invalid("", "the zip has no .json file")
	}
	if err != nil {
		return nil, err
	}
	var all []Entry
	for _, file := range files {
		content, err := file.Read()
		if err != nil {
			return nil, err
		}
		entries, err := readFile(content)
		if found, ok := errors.AsType[*fault.Error](err); ok {
			return nil, fault.New(found.Kind, "the zip's entry %q: %s", file.Path, found)
		} else if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			entry.Path = file.Path
			all = append(all, entry)
		}
		if len(all) > MaxSkills {
			return nil, errTooMany
		}
	}
	return all, nil
}

var errTooMany = fault.New(fault.KindTooLarge, "the file has more than %d skills", MaxSkills)

func readFile(data []byte) ([]Entry, error) {
	text, _, err := filein.Decode(data, "")
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && bytes.Contains(text, []byte("puppeteer")) {
		return nil, fault.Invalid("", "the file is a script; in Chrome's Recorder, export the recording as JSON")
	}
	document := jsonin.Document(text)
	var has struct {
		Skills  jsontext.Value `json:"skills"`
		Title   jsontext.Value `json:"title"`
		TaskSig jsontext.Value `json:"task_sig"`
	}
	if err := document.Decode(&has); err != nil {
		return nil, err
	}
	switch {
	case has.Skills != nil:
		return readLibrary(document)
	case has.TaskSig != nil:
		return readOne(document, swarmSkill.entry)
	case has.Title != nil:
		return readOne(document, recording.entry)
	}
	return nil, fault.Invalid("", `the file is none that Rote knows: a library has "skills", a Chrome recording a "title", and an OpenSwarm skill a "task_sig"`)
}

func readOne[File any](document jsonin.Document, convert func(File) (Entry, error)) ([]Entry, error) {
	var file File
	if err := document.Decode(&file); err != nil {
		return nil, err
	}
	entry, err := convert(file)
	if err != nil {
		return nil, document.Locate(err)
	}
	return []Entry{entry}, nil
}

// renamed gives a fault the name that its field has in the file.
func renamed(field string, err error) error {
	if found, ok := errors.AsType[*fault.Error](err); ok {
		return fault.Invalid(field, "%s", found.Message)
	}
	return err
}
