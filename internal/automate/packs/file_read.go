package packs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rote/internal/format/filein"
	"rote/internal/format/jsonin"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/platform/fault"
)

// maxNotices bounds what is said of one file.
const maxNotices = 20

// ReadFile is a file that has been checked. It holds each fix once, and nothing sensitive.
type ReadFile struct {
	File
	// Notices say what was left out.
	Notices []string
}

// The fields that are read, and those that the API's replies have and a file has no use for.
var (
	packFieldNames = strings.Fields(`name format version description tags category enabled match_everywhere corrections
		id correction_count flagged applied succeeded created_at updated_at`)
	entryFieldNames = strings.Fields(`host correction_type action_type element_type failure_reason original_target corrected_target
		original_params corrected_params wait_time timing coordinates offset fields write original_terms corrected_terms description enabled session_id workflow_id node_id
		type new_target new_params context
		id pack_id pack_name person applied succeeded flagged active source_count created_at updated_at`)
)

// Read reads a pack's file, as JSON or YAML, in any usual encoding and with its fields' names in any letter case.
// An error names the line or the entry.
func Read(data []byte) (ReadFile, error) {
	var read ReadFile
	data, err := asJSON(data)
	if err != nil {
		return read, err
	}
	var top struct {
		PackChange
		Format      string             `json:"format"`
		Version     json.RawMessage    `json:"version"`
		Corrections *[]json.RawMessage `json:"corrections"`
	}
	if err = read.decode(data, packFieldNames, &top); err != nil {
		return read, err
	}
	if err = checkFormat(top.Format, top.Version, top.Corrections); err != nil {
		return read, err
	}
	fields, err := top.onto(pack.Fields{Enabled: true})
	if err != nil {
		return read, err
	}
	read.File = fileOf(fields)
	seen := map[string]int{}
	for i, raw := range *top.Corrections {
		entry, err := read.entry(raw, i+1)
		if err != nil {
			return read, inEntry(i, err)
		}
		if first, repeated := seen[entry.Identity()]; repeated {
			read.notice("Correction %d is the same fix as correction %d.", i+1, first+1)
			continue
		}
		seen[entry.Identity()], read.Corrections = i, append(read.Corrections, entry)
	}
	if hosts := len(read.hosts()); hosts > maxFileHosts {
		return read, fault.Invalid("corrections", "name %d hosts; the limit is %d", hosts, maxFileHosts)
	}
	return read, nil
}

func asJSON(data []byte) ([]byte, error) {
	if len(data) > MaxFileBytes {
		return nil, fault.New(fault.KindTooLarge, "the file is larger than %d MB", MaxFileBytes>>20)
	}
	data, _, err := filein.Decode(data, "")
	if err != nil {
		return nil, err
	}
	switch text := bytes.TrimSpace(data); {
	case len(text) == 0:
		return nil, fault.Invalid("", "the file is empty")
	case text[0] == '{' || text[0] == '[':
		return data, nil
	}
	return yamlToJSON(data)
}

func checkFormat(format string, version json.RawMessage, corrections *[]json.RawMessage) error {
	switch number, err := strconv.ParseFloat(strings.Trim(string(version), `"`), 64); {
	case format != "" && !strings.EqualFold(format, FileFormat):
		return fault.Invalid("format", "is %.40q, so this file is not a pack", format)
	case corrections == nil:
		return fault.Invalid("", "the file is not a pack, since it has no list of corrections")
	case version != nil && (err != nil || number != FileVersion):
		return fault.Invalid("version", "must be %d; a file from a newer Rote needs that Rote", FileVersion)
	case len(*corrections) > MaxFileCorrections:
		return fault.Invalid("corrections", "has %d entries; the limit is %d", len(*corrections), MaxFileCorrections)
	}
	return nil
}

func (r *ReadFile) entry(raw json.RawMessage, number int) (FileEntry, error) {
	var in struct {
		correction.Input
		Enabled *bool `json:"enabled"`
	}
	if err := r.decode(raw, entryFieldNames, &in); err != nil {
		return FileEntry{}, err
	}
	c := captureOf(in.Input, correction.Context{}, FromImport, "")
	if err := saysSomething(c.Fix); err != nil {
		return FileEntry{}, err
	}
	source, err := checkSource(c.Source)
	if err != nil {
		return FileEntry{}, err
	}
	fix, notice, err := c.storable()
	if notice != "" {
		r.notice("Correction %d: %s", number, notice)
	}
	return FileEntry{Fix: fix, Enabled: in.Enabled == nil || *in.Enabled, SessionID: source.SessionID, WorkflowID: source.WorkflowID, NodeID: source.NodeID}, err
}

// decode reads an object with its names in lower case, and notes those that it does not know, since one may be a slip.
func (r *ReadFile) decode(data []byte, known []string, into any) error {
	var given map[string]json.RawMessage
	if err := jsonin.Lenient(data, &given); err != nil {
		return err
	}
	lowered := map[string]json.RawMessage{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		lower := strings.ToLower(strings.TrimSpace(name))
		if _, repeated := lowered[lower]; repeated {
			return fault.Invalid(lower, "is given twice")
		}
		if slices.Contains(known, lower) {
			lowered[lower] = given[name]
		} else {
			r.notice("The field %.40q is not known, and was left out.", name)
		}
	}
	data, err := json.Marshal(lowered)
	if err != nil {
		return err
	}
	return jsonin.Lenient(data, into)
}

func (r *ReadFile) notice(format string, args ...any) {
	const more = "More was left out than is listed here."
	switch text := fmt.Sprintf(format, args...); {
	case slices.Contains(r.Notices, text):
	case len(r.Notices) < maxNotices:
		r.Notices = append(r.Notices, text)
	case len(r.Notices) == maxNotices:
		r.Notices = append(r.Notices, more)
	}
}

// inEntry places a fault in an entry, by its index for programs and by its number for people.
func inEntry(index int, err error) error {
	placed, ok := errors.AsType[*fault.Error](fault.Under(fmt.Sprintf("corrections[%d]", index), err))
	if !ok {
		return err
	}
	return fault.Invalid(placed.Field, "%s (correction %d of the file)", placed.Message, index+1)
}
