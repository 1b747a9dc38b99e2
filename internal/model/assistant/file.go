package assistant

import (
	"time"
)

// FileChange is what the latest upload, or an edit since, did to a file. It is empty for no change.
type FileChange string

// The changes to a file.
const (
	FileAdded    FileChange = "added"
	FileModified FileChange = "modified"
	FileRemoved  FileChange = "removed"
)

// File is a text file of an assistant's project, with its secrets masked.
type File struct {
	Path    string `json:"path"`
	Content string `json:"content,omitempty"`
	// Previous is the content before the change, of a file that was modified or removed.
	Previous string     `json:"previous,omitempty"`
	Size     int        `json:"size"`
	Change   FileChange `json:"change,omitempty"`
	// Edited is set if the file was changed in Rote since it was uploaded.
	Edited     bool   `json:"edited,omitempty"`
	UploadHash []byte `json:"-"`
}

// Log is the output of a training, a test or a server, with its secrets masked.
type Log struct {
	ID          string `json:"id"`
	AssistantID string `json:"assistant_id"`
	Name        string `json:"name"`
	Content     string `json:"content,omitempty"`
	Size        int    `json:"size"`
	// Failed is set if a line reports an error. Problem is that line, and ProblemLine its number from 1.
	Failed      bool      `json:"failed"`
	Problem     string    `json:"problem,omitempty"`
	ProblemLine int       `json:"problem_line,omitempty"`
	CreatedAt   time.Time `json:"created_at"`
}
