package assistants

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"rote/db"
	"rote/internal/format/filein"
	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/platform/fault"
)

// Imported is what an import did to one conversation.
type Imported struct {
	ID       string `json:"id"`
	SenderID string `json:"sender_id"`
	// Events counts all that the conversation now has, and Added those that were new.
	Events int `json:"events"`
	Added  int `json:"added"`
}

// Import is what an import did.
type Import struct {
	AssistantID string     `json:"assistant_id"`
	Items       []Imported `json:"items"`
}

// Added counts the events that were new.
func (i Import) Added() (added int) {
	for _, item := range i.Items {
		added += item.Added
	}
	return added
}

// TrackerFile is a file of trackers, or a zip of such files.
type TrackerFile struct {
	Name string
	Data []byte
	// SenderID stands in where the file gives none.
	SenderID string
}

// ImportTrackers reads a file and adds its conversations. A file with a fault adds nothing.
func (a *Assistants) ImportTrackers(ctx context.Context, assistantName string, file TrackerFile) (Import, error) {
	incoming, err := ReadTrackers(file)
	if err != nil {
		return Import{}, err
	}
	return a.AddTrackers(ctx, assistantName, incoming)
}

// PostEvents appends events as they happen. One without a timestamp gets the time of its arrival, so it is always new.
func (a *Assistants) PostEvents(ctx context.Context, assistantName, senderID string, data []byte) (Import, error) {
	incoming, err := ReadTrackers(TrackerFile{Data: data, SenderID: senderID})
	if err != nil {
		return Import{}, err
	}
	arrival := time.Now()
	for i, log := range incoming {
		if log.SenderID == "" {
			return Import{}, fault.Invalid("sender_id", "is missing; give it in each event or in the address")
		}
		for place, entry := range log.Entries {
			log.Entries[place] = entry.At(arrival)
		}
		incoming[i].live = true
	}
	return a.AddTrackers(ctx, assistantName, incoming)
}

// Trackers are conversations that have been read and not yet stored, so that several files can all be checked before any is kept.
type Trackers []incomingLog

// incomingLog is a tracker on its way in.
type incomingLog struct {
	tracker.Log
	// fileName names the conversation if it has no sender id.
	fileName string
	// live events go after those that are there, whatever their timestamps say.
	live bool
}

// ReadTrackers reads a file of conversations.
func ReadTrackers(f TrackerFile) (Trackers, error) {
	if len(f.SenderID) > tracker.MaxSenderLength {
		return nil, fault.Invalid("sender_id", "is longer than %d characters", tracker.MaxSenderLength)
	}
	if filein.IsZip(f.Data) {
		return f.readZip()
	}
	return f.readText()
}

func (f TrackerFile) readText() (incoming Trackers, err error) {
	logs, err := tracker.Read(f.Data)
	for _, log := range logs {
		if log.SenderID == "" {
			log.SenderID = f.SenderID
		}
		incoming = append(incoming, incomingLog{Log: log, fileName: fileName(f.Name)})
	}
	return incoming, err
}

func (f TrackerFile) readZip() (incoming Trackers, err error) {
	entries, err := filein.Zip(f.Data, filein.Limits{Entries: MaxZipEntries, Unpacked: MaxUnpackedBytes, Skip: func(name string) bool {
		return !slices.Contains([]string{".json", ".jsonl", ".ndjson"}, strings.ToLower(path.Ext(name)))
	}})
	if err == nil && len(entries) == 0 {
		err = fault.New(fault.KindInvalid, "the zip has no .json or .jsonl file")
	}
	if err != nil {
		return nil, err
	}
	events := 0
	for _, entry := range entries {
		data, err := entry.Read()
		if err != nil {
			return nil, err
		}
		logs, err := TrackerFile{Name: entry.Path, Data: data, SenderID: f.SenderID}.readText()
		if err != nil {
			return nil, fault.Under(fmt.Sprintf("%q", entry.Path), err)
		}
		for _, log := range logs {
			events += len(log.Entries)
		}
		if incoming = append(incoming, logs...); events > tracker.MaxEvents || len(incoming) > tracker.MaxConversations {
			return nil, fault.New(fault.KindTooLarge, "the zip has more than %d events or %d conversations; split it", tracker.MaxEvents, tracker.MaxConversations)
		}
	}
	return incoming, nil
}

// AddTrackers adds all of the conversations, or none, to the assistant with this name, which it makes if there is none.
// Events that are already there are passed over.
func (a *Assistants) AddTrackers(ctx context.Context, assistantName string, incoming ...Trackers) (Import, error) {
	current, err := a.Ensure(ctx, assistantName)
	if err != nil {
		return Import{}, err
	}
	result := Import{AssistantID: current.ID}
	err = a.holding(ctx, current.ID, func(q *db.Queries, assistant assistant.Assistant) error {
		m := merger{q: q, assistantID: assistant.ID, scrubber: &tracker.Scrubber{Contacts: assistant.MaskContacts}}
		places := map[string]int{}
		for _, log := range slices.Concat(incoming...) {
			item, err := m.merge(ctx, log)
			if err != nil {
				return err
			}
			if place, seen := places[item.ID]; seen {
				item.Added += result.Items[place].Added
				result.Items[place] = item
			} else {
				places[item.ID], result.Items = len(result.Items), append(result.Items, item)
			}
		}
		return nil
	})
	return result, err
}
