package assistants

import (
	"context"

	"rote/internal/model/assistant"
)

// Trackers are conversations that have been read and not yet stored, so that several sources can all be checked before any is kept.
type Trackers struct{ logs []incomingLog }

// ReadTrackers reads a file of conversations.
func ReadTrackers(file TrackerFile) (Trackers, error) {
	logs, err := file.read()
	return Trackers{logs}, err
}

// AddTrackers is ImportTrackers for what has been read. It stores all of it or none.
func (a *Assistants) AddTrackers(ctx context.Context, assistantName string, all ...Trackers) (Import, error) {
	var incoming []incomingLog
	for _, trackers := range all {
		incoming = append(incoming, trackers.logs...)
	}
	return a.importInto(ctx, assistantName, incoming)
}

// LogText is a log that has been read and not yet stored.
type LogText struct{ name, text string }

// ReadLog reads a log as it came from a file or a terminal.
func ReadLog(name string, data []byte) (LogText, error) {
	text, err := readLog(data)
	return LogText{name, text}, err
}

// AddLogs is AddLog for logs that have been read.
func (a *Assistants) AddLogs(ctx context.Context, assistantID string, all ...LogText) ([]assistant.Log, error) {
	var stored []assistant.Log
	for _, read := range all {
		log, err := a.storeLog(ctx, assistantID, read.name, read.text)
		if err != nil {
			return nil, err
		}
		stored = append(stored, log)
	}
	return stored, nil
}
