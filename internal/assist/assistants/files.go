package assistants

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"rote/db"
	"rote/internal/format/filein"
	"rote/internal/format/rasa"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
)

// Files returns an assistant's files with their contents, by path.
func (a *Assistants) Files(ctx context.Context, assistantID string) ([]assistant.File, error) {
	files, err := a.options.DB.AssistantFiles.All(ctx, assistantID)
	return slices.DeleteFunc(files, func(f assistant.File) bool { return f.Change == assistant.FileRemoved }), err
}

// File returns one file. One that the latest upload removed has only its Previous.
func (a *Assistants) File(ctx context.Context, assistantID, path string) (assistant.File, error) {
	return a.options.DB.AssistantFiles.Get(ctx, assistantID, path)
}

// FilePage lists files without their contents.
func (a *Assistants) FilePage(ctx context.Context, filter db.AssistantFileFilter) (paging.Page[assistant.File], error) {
	return a.options.DB.AssistantFiles.List(ctx, filter)
}

// ModifiedFiles returns the files to suspect for a failure: those that changed since the upload before.
// After the first upload there is none before, so they are those that the log names. Named files come first.
func (a *Assistants) ModifiedFiles(ctx context.Context, assistantID, log string) ([]assistant.File, error) {
	current, err := a.Get(ctx, assistantID)
	if err != nil {
		return nil, err
	}
	files, err := a.options.DB.AssistantFiles.All(ctx, assistantID)
	if err != nil {
		return nil, err
	}
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	named := rasa.NamedIn(log, paths)
	var first, rest []assistant.File
	for _, file := range files {
		if named[file.Path] && (file.Change != "" || current.Uploads <= 1) {
			first = append(first, file)
		} else if file.Change != "" {
			rest = append(rest, file)
		}
	}
	return append(first, rest...), nil
}

// FileEdit is a change to one file, with its whole content before and after. Before is empty for a new file.
type FileEdit struct{ Path, Before, After string }

// Patch is the edit as a unified diff, which git apply takes.
func (e FileEdit) Patch() string {
	from := "a/" + e.Path
	if e.Before == "" {
		from = "/dev/null"
	}
	return udiff.Unified(from, "b/"+e.Path, e.Before, e.After)
}

// ChangeFileIn applies an edit to Rote's copy of a file, in q's transaction, until the next upload replaces it.
// It is a conflict if the file is not as the edit found it, or would stay as it is.
func ChangeFileIn(ctx context.Context, q *db.Queries, assistantID string, edit FileEdit) error {
	switch {
	case !fs.ValidPath(edit.Path) || edit.Path == "." || len(edit.Path) > filein.MaxPathLength ||
		strings.ContainsFunc(edit.Path, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }):
		return fault.Invalid("path", "must be a path inside the project, such as data/nlu.yml")
	case len(edit.After) > rasa.MaxFileBytes || strings.ContainsRune(edit.After, 0):
		return fault.Invalid("content", "must be text of at most %d MB", rasa.MaxFileBytes>>20)
	}
	after := rasa.Scrub(edit.Path, strings.ToValidUTF8(edit.After, "\uFFFD"))
	if _, err := q.Assistants.Lock(ctx, assistantID); err != nil {
		return err
	}
	file, err := q.AssistantFiles.Get(ctx, assistantID, edit.Path)
	switch {
	case err != nil && !fault.Is(err, fault.KindNotFound):
		return err
	case file.Content != edit.Before:
		return fault.New(fault.KindConflict, "%s has changed since this edit was proposed.", edit.Path)
	case file.Content == after:
		return fault.New(fault.KindConflict, "This edit would leave %s as it is, since Rote's copy masks secrets.", edit.Path)
	}
	changed := assistant.File{Path: edit.Path, Content: after, Previous: asUploaded(file), Change: assistant.FileModified, Edited: true, UploadHash: file.UploadHash}
	if file.UploadHash == nil {
		changed.Change = assistant.FileAdded
	}
	return q.AssistantFiles.Save(ctx, assistantID, changed)
}
