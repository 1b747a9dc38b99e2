package packs

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/platform/fault"
)

// What an exported pack says of itself, and the limits of one that is imported.
const (
	FileFormat         = "rote-pack"
	FileVersion        = 1
	MaxFileBytes       = 8 << 20
	MaxFileCorrections = 10_000
	maxFileHosts       = 500
)

// File is a pack as it travels between installs. It names no person, and has no record of uses.
type File struct {
	Name        string      `json:"name"`
	Format      string      `json:"format"`
	Version     int         `json:"version"`
	Description string      `json:"description"`
	Tags        []string    `json:"tags"`
	Category    string      `json:"category"`
	Enabled     bool        `json:"enabled"`
	Everywhere  bool        `json:"match_everywhere"`
	Corrections []FileEntry `json:"corrections"`
}

// FileEntry is one correction in a file, with its first source.
type FileEntry struct {
	correction.Fix
	Enabled    bool   `json:"enabled"`
	SessionID  string `json:"session_id,omitempty"`
	WorkflowID string `json:"workflow_id,omitempty"`
	NodeID     string `json:"node_id,omitempty"`
}

func fileOf(f pack.Fields) File {
	return File{
		Name: f.Name, Format: FileFormat, Version: FileVersion, Description: f.Description, Tags: f.Tags, Category: f.Category,
		Enabled: f.Enabled, Everywhere: f.Everywhere, Corrections: []FileEntry{},
	}
}

func (f File) fields() pack.Fields {
	return pack.Fields{Name: f.Name, Description: f.Description, Tags: f.Tags, Category: f.Category, Enabled: f.Enabled, Everywhere: f.Everywhere}
}

// Export returns a pack as a file, without its hidden hosts.
func (p *Packs) Export(ctx context.Context, id string) (File, error) {
	pack, err := p.store.Packs.Get(ctx, id)
	if err != nil {
		return File{}, err
	}
	file := fileOf(pack.Fields)
	all, err := p.store.Corrections.OfPack(ctx, id)
	for _, c := range all {
		file.Corrections = append(file.Corrections, FileEntry{Fix: c.Fix, Enabled: c.Enabled, SessionID: c.SessionID, WorkflowID: c.WorkflowID, NodeID: c.NodeID})
	}
	return file, err
}

// Syntax is the way in which a file is written. It is also the file's extension.
type Syntax string

// The syntaxes of a file.
const (
	JSON Syntax = "json"
	YAML Syntax = "yaml"
)

// ParseSyntax reads the name of a syntax. The default is JSON.
func ParseSyntax(name string) (Syntax, error) {
	switch strings.ToLower(name) {
	case "", "json":
		return JSON, nil
	case "yaml", "yml":
		return YAML, nil
	}
	return "", fault.Invalid("format", "must be json or yaml")
}

// Encode writes the file for people to read.
func (f File) Encode(syntax Syntax) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(f); err != nil || syntax == JSON {
		return text.Bytes(), err
	}
	return jsonToYAML(text.Bytes())
}
