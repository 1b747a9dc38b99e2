package assistants

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"rote/db"
	"rote/internal/format/filein"
	"rote/internal/format/rasa"
	"rote/internal/model/assistant"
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
	current, err := a.Ensure(ctx, assistantName)
	if err != nil {
		return Upload{}, err
	}
	upload.AssistantID, upload.Files = current.ID, len(files)
	err = a.holding(ctx, current.ID, func(q *db.Queries, current assistant.Assistant) error {
		stored, err := q.AssistantFiles.All(ctx, current.ID)
		if err != nil {
			return err
		}
		saves, drops := upload.compare(stored, files, current.Uploads == 0)
		for _, file := range saves {
			if err := q.AssistantFiles.Save(ctx, current.ID, file); err != nil {
				return err
			}
		}
		if err := q.AssistantFiles.Delete(ctx, current.ID, drops...); err != nil {
			return err
		}
		isRasa := slices.ContainsFunc(files, func(f assistant.File) bool { return rasa.IsProjectFile(f.Path, f.Content) })
		return q.AssistantFiles.CountUpload(ctx, current.ID, upload.Changes() > 0, isRasa)
	})
	return upload, err
}

// unpack returns a zip's text files, masked.
func (a *Assistants) unpack(ctx context.Context, zip []byte) (files []assistant.File, upload Upload, err error) {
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
			files = append(files, assistant.File{Path: path, Content: rasa.Scrub(path, text), UploadHash: a.options.DB.Hash("project file", filein.UnixLines(text))})
		}
	}
	if len(files) == 0 {
		return nil, upload, fault.New(fault.KindInvalid, "the zip has no text files besides models and virtual environments")
	}
	upload.Skipped = len(paths) - len(files)
	return files, upload, nil
}

// compare notes what differs from the upload before, and returns the rows to write and to delete.
func (u *Upload) compare(stored, files []assistant.File, first bool) (saves []assistant.File, drops []string) {
	before := map[string]assistant.File{}
	for _, file := range stored {
		before[file.Path] = file
	}
	var unmarked []assistant.File
	for _, file := range files {
		old := before[file.Path]
		delete(before, file.Path)
		switch {
		case old.UploadHash == nil:
			if u.Added = append(u.Added, file.Path); !first {
				file.Change = assistant.FileAdded
			}
		case !bytes.Equal(old.UploadHash, file.UploadHash):
			u.Modified = append(u.Modified, file.Path)
			file.Change, file.Previous = assistant.FileModified, asUploaded(old)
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
			saves = append(saves, assistant.File{Path: old.Path, Previous: asUploaded(old), Change: assistant.FileRemoved})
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
func asUploaded(file assistant.File) string {
	if file.Edited {
		return file.Previous
	}
	return file.Content
}
