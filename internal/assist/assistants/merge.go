package assistants

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"rote/db"
	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

const (
	// turnContext is how many stored events are read to tell what new ones answer.
	turnContext = 30
	// maxNamesakes bounds the search among conversations that have no sender id and begin with the same event.
	maxNamesakes = 20
)

// merger adds trackers to an assistant that its transaction holds.
type merger struct {
	q           *db.Queries
	assistantID string
	scrubber    *tracker.Scrubber
}

func (m merger) merge(ctx context.Context, log incomingLog) (Imported, error) {
	events := log.Entries
	for i, identity := range tracker.Identities(events) {
		// Keyed, because it is made before the event is masked.
		events[i].Fingerprint = int64(binary.BigEndian.Uint64(m.q.Hash("event", log.SenderID, identity)))
	}
	conversation, known, err := m.find(ctx, log)
	if err != nil {
		return Imported{}, err
	}
	before := conversation.Events
	ending, err := m.entriesOf(ctx, conversation, before-turnContext+1, before)
	if err != nil {
		return Imported{}, err
	}
	earlier := ending
	if len(known) > 0 {
		earlier = nil // the log has what its new events answer
	}
	conversation, secrets, err := m.learnSecrets(ctx, conversation, earlier, log.Log)
	if err != nil {
		return Imported{}, err
	}
	hider := tracker.NewHider(secrets)
	if before > 0 && len(known) < len(events) && !log.live && isMasked(log.Log) {
		if err := m.recognise(ctx, conversation, hider, events, known); err != nil {
			return Imported{}, err
		}
	}
	beginning, err := m.entriesOf(ctx, conversation, 1, 1)
	if err != nil {
		return Imported{}, err
	}
	places := placeEvents(events, known, before, !log.live && precedes(events, beginning))
	if log.Snapshot != nil && (len(events) == 0 || places[len(events)-1] >= before) {
		conversation.SnapshotJSON = m.scrubber.JSON(hider.JSON(log.Snapshot.JSON))
		conversation.SnapshotAfter = before + len(events) - len(known)
	}
	if len(known) < len(events) {
		m.scrubber.EntriesWith(hider, earlier, events)
	}
	conversation, added, err := m.interleave(ctx, conversation, events, known, places)
	if err == nil {
		conversation, err = appendEvents(ctx, m.q, conversation, ending, added)
	}
	return Imported{ID: conversation.ID, SenderID: conversation.SenderID, Events: conversation.Events, Added: conversation.Events - before}, err
}

// find returns the conversation that the events belong to, which may be a new one, and the seqs of those that it has.
// Events with no sender id belong to a conversation only if one of the two begins with all of the other.
func (m merger) find(ctx context.Context, log incomingLog) (assistant.Conversation, map[int64]int, error) {
	fingerprints := make([]int64, len(log.Entries))
	for i, event := range log.Entries {
		fingerprints[i] = event.Fingerprint
	}
	for namesake := 0; ; namesake++ {
		key := m.q.Conversations.SenderKey(log.SenderID)
		if log.SenderID == "" {
			key = m.unnamedKey(fingerprints, namesake)
		}
		conversation, err := m.q.Conversations.OfSender(ctx, m.assistantID, key)
		if fault.Is(err, fault.KindNotFound) && strings.HasPrefix(log.SenderID, secret.Hidden) {
			conversation, err = m.q.Conversations.ShownAs(ctx, m.assistantID, log.SenderID)
		}
		if fault.Is(err, fault.KindNotFound) {
			sender := shownSender(cmp.Or(log.SenderID, log.fileName, "No sender id"), key, m.scrubber.Contacts)
			return assistant.Conversation{ID: db.NewID(), AssistantID: m.assistantID, SenderKey: key, SenderID: sender}, nil, nil
		}
		if err != nil {
			return conversation, nil, err
		}
		known, err := m.q.Conversations.Seqs(ctx, conversation.ID, fingerprints)
		shared := 0
		for shared < len(fingerprints) && known[fingerprints[shared]] == shared+1 {
			shared++
		}
		if err != nil || log.SenderID != "" || namesake == maxNamesakes || shared == min(len(fingerprints), conversation.Events) {
			return conversation, known, err
		}
	}
}

func isMasked(log tracker.Log) bool {
	return strings.HasPrefix(log.SenderID, secret.Hidden) || slices.ContainsFunc(log.Entries, func(e tracker.Entry) bool { return strings.Contains(e.JSON, secret.Hidden) })
}

// recognise adds to known the events that equal stored ones as those were masked, which is how Rote's own download has them.
// The download may be older than a secret that has been revealed since.
func (m merger) recognise(ctx context.Context, c assistant.Conversation, hider *tracker.Hider, events []tracker.Entry, known map[int64]int) error {
	entries := make([]tracker.Entry, len(events))
	for i, event := range events {
		entries[i] = hider.Entry(event)
	}
	stored, err := m.entriesOf(ctx, c, 1, c.Events)
	seqs := map[string]int{}
	for i, identity := range tracker.Identities(stored) {
		seqs[identity] = stored[i].Seq
	}
	for i, identity := range tracker.Identities(entries) {
		if seq, ok := seqs[identity]; ok {
			known[events[i].Fingerprint] = seq
		}
	}
	return err
}

func (m merger) unnamedKey(fingerprints []int64, namesake int) []byte {
	if namesake < maxNamesakes {
		fingerprints = fingerprints[:min(1, len(fingerprints))]
	}
	parts := []string{strconv.Itoa(namesake)}
	for _, fingerprint := range fingerprints {
		parts = append(parts, strconv.FormatInt(fingerprint, 36))
	}
	return m.q.Hash("unnamed sender", parts...)
}

func (m merger) entriesOf(ctx context.Context, conversation assistant.Conversation, from, to int) ([]tracker.Entry, error) {
	if conversation.Events == 0 {
		return nil, nil
	}
	return m.q.Conversations.Entries(ctx, conversation.ID, from, to)
}

// precedes reports whether the events ended before the stored ones began, as an older day's file does.
func precedes(events []tracker.Entry, beginning []tracker.Entry) bool {
	if len(events) == 0 || len(beginning) == 0 {
		return false
	}
	end := events[len(events)-1].Timestamp
	return end > 0 && end < beginning[0].Timestamp
}

// placeEvents says, for each event, how many stored ones it goes after. A new event goes just before the next one
// in its file that is already stored, and otherwise at the end.
func placeEvents(events []tracker.Entry, known map[int64]int, stored int, first bool) []int {
	places, next := make([]int, len(events)), stored
	if first && len(known) == 0 {
		next = 0
	}
	for i, event := range slices.Backward(events) {
		places[i] = next
		if seq, ok := known[event.Fingerprint]; ok {
			places[i], next = seq, min(next, seq-1)
		}
	}
	return places
}

// interleave returns the events to append. If a new one goes before a stored one, it empties the conversation and returns them all.
func (m merger) interleave(ctx context.Context, conversation assistant.Conversation, events []tracker.Entry, known map[int64]int, places []int,
) (_ assistant.Conversation, merged []tracker.Entry, err error) {
	var stored []tracker.Entry
	taken := 0
	for i, event := range events {
		if _, ok := known[event.Fingerprint]; ok {
			continue
		}
		if places[i] < conversation.Events {
			if stored, err = m.q.Conversations.TakeEvents(ctx, conversation.ID); err != nil {
				return conversation, nil, err
			}
			conversation = emptied(conversation)
		}
		if upTo := min(places[i], len(stored)); upTo > taken {
			merged, taken = append(merged, stored[taken:upTo]...), upTo
		}
		merged = append(merged, event)
	}
	return conversation, append(merged, stored[taken:]...), nil
}
