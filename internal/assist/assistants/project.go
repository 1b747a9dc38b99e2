package assistants

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"rote/db"
	"rote/internal/format/filein"
	"rote/internal/format/rasa"
	"rote/internal/platform/fault"
)

// The limits of a zip. Models and virtual environments count only towards the first.
const (
	MaxZipBytes      = 256 << 20
	MaxZipEntries    = 20_000
	MaxUnpackedBytes = 256 << 20
)

// Upload is what an upload of a project did.
type Upload struct {
	AssistantID string `json:"assistant_id"`
	// Files counts the files that the assistant now has.
	Files    int      `json:"files"`
	Added    []string `json:"added"`
	Modified []string `json:"modified"`
	Removed  []string `json:"removed"`
	// Skipped counts what was left out: models, virtual environments, keys, and files that are binary or too large.
	Skipped int `json:"skipped"`
	// TooLarge names the skipped files that were too large.
	TooLarge []string `json:"too_large"`
}

// Changes counts the files that differ from the upload before.
func (u Upload) Changes() int { return len(u.Added) + len(u.Modified) + len(u.Removed) }

// UploadProject replaces the files of the assistant with this name by a zip's, and makes the assistant if there is none.
// An upload that changes nothing leaves the marks of the one before, so that syncing again does not lose them.
func (a *Assistants) UploadProject(ctx context.Context, assistantName string, zip []byte) (Upload, error) {
	files, upload, err := a.unpack(ctx, zip)
	if err != nil {
		return Upload{}, err
	}
	assistant, err := a.Ensure(ctx, assistantName)
	if err != nil {
		return Upload{}, err
	}
	upload.AssistantID, upload.Files = assistant.ID, len(files)
	err = a.holding(ctx, assistant.ID, func(q *db.Queries, assistant db.Assistant) error {
		stored, err := q.AssistantFiles(ctx, assistant.ID)
		if err != nil {
			return err
		}
		saves, drops := upload.compare(stored, files, assistant.Uploads == 0)
		for _, file := range saves {
			if err := q.SaveAssistantFile(ctx, assistant.ID, file); err != nil {
				return err
			}
		}
		if err := q.DeleteAssistantFiles(ctx, assistant.ID, drops...); err != nil {
			return err
		}
		isRasa := slices.ContainsFunc(files, func(f db.AssistantFile) bool { return rasa.IsProjectFile(f.Path, f.Content) })
		return q.CountUpload(ctx, assistant.ID, upload.Changes() > 0, isRasa)
	})
	return upload, err
}

// unpack returns a zip's text files, masked.
func (a *Assistants) unpack(ctx context.Context, zip []byte) (files []db.AssistantFile, upload Upload, err error) {
	var paths []string
	if _, err = filein.Zip(zip, filein.Limits{Skip: func(path string) bool {
		paths = append(paths, path)
		return true
	}}); err != nil {
		return nil, upload, err
	}
	layout := rasa.LayoutOf(paths)
	entries, err := filein.Zip(zip, filein.Limits{Entries: MaxZipEntries, Unpacked: MaxUnpackedBytes, Skip: layout.Skips})
	if err != nil {
		return nil, upload, err
	}
	for _, entry := range entries {
		path := layout.Path(entry.Path)
		if entry.Size > rasa.MaxFileBytes {
			upload.TooLarge = append(upload.TooLarge, path)
			continue
		}
		data, err := entry.Read()
		if err = errors.Join(err, ctx.Err()); err != nil {
			return nil, upload, err
		}
		if text, err := filein.Text(data); err == nil {
			files = append(files, db.AssistantFile{Path: path, Content: rasa.Scrub(path, text), UploadHash: a.options.DB.Hash("project file", filein.UnixLines(text))})
		}
	}
	if len(files) == 0 {
		return nil, upload, fault.New(fault.KindInvalid, "the zip has no text files besides models and virtual environments")
	}
	upload.Skipped = len(paths) - len(files)
	return files, upload, nil
}

// compare notes what differs from the upload before, and returns the rows to write and to delete.
func (u *Upload) compare(stored, files []db.AssistantFile, first bool) (saves []db.AssistantFile, drops []string) {
	before := map[string]db.AssistantFile{}
	for _, file := range stored {
		before[file.Path] = file
	}
	var unmarked []db.AssistantFile
	for _, file := range files {
		old := before[file.Path]
		delete(before, file.Path)
		switch {
		case old.UploadHash == nil:
			if u.Added = append(u.Added, file.Path); !first {
				file.Change = db.FileAdded
			}
		case !bytes.Equal(old.UploadHash, file.UploadHash):
			u.Modified = append(u.Modified, file.Path)
			file.Change, file.Previous = db.FileModified, asUploaded(old)
		case !old.Edited:
			if old.Change != "" {
				unmarked = append(unmarked, file)
			}
			continue
		}
		saves = append(saves, file)
	}
	var stale []string
	for _, old := range stored {
		switch _, missing := before[old.Path]; {
		case !missing:
		case old.UploadHash != nil:
			u.Removed = append(u.Removed, old.Path)
			saves = append(saves, db.AssistantFile{Path: old.Path, Previous: asUploaded(old), Change: db.FileRemoved})
		case old.Edited:
			drops = append(drops, old.Path)
		default:
			stale = append(stale, old.Path)
		}
	}
	if u.Changes() == 0 {
		return saves, drops
	}
	return append(saves, unmarked...), append(drops, stale...)
}

// asUploaded is a file's content without the edits that were made in Rote.
func asUploaded(file db.AssistantFile) string {
	if file.Edited {
		return file.Previous
	}
	return file.Content
}
