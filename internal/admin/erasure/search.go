package erasure

import (
	"cmp"
	"context"
	"encoding/hex"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/model/skill"
)

const idBytes = 12

type holder struct {
	kind db.Holder
	key  string
}

// holding is a holder with what has been read of it so far.
type holding struct {
	reader
	link, note string
	// sources has the keys of what a chat drew on, if that alone makes it a match.
	sources []string
}

// search is one reading of everything that is stored.
type search struct {
	value     sought
	senderKey string
	holdings  map[holder]*holding
}

// search lists what holds a value, by kind, and within a kind the newest first.
func (e *Eraser) search(ctx context.Context, value sought) ([]Match, error) {
	s := search{value: value, senderKey: string(e.store.Conversations.SenderKey(value.typed)), holdings: map[holder]*holding{}}
	if err := e.store.Erasure.EachStored(ctx, s.read); err != nil {
		return nil, err
	}
	// An answer may repeat what its chat drew on in words of its own, so the chat goes whether or not it has the value.
	tied, err := e.store.Erasure.ChatsTiedTo(ctx, keysOf(s.matches(e.store), db.HolderRun, db.HolderConversation))
	for _, tie := range tied {
		s.tie(tie)
	}
	return s.matches(e.store), err
}

func (s *search) holding(of holder) *holding {
	if s.holdings[of] == nil {
		s.holdings[of] = &holding{reader: reader{value: s.value.Value}}
	}
	return s.holdings[of]
}

func (s *search) read(stored db.Stored) {
	if stored.Column.Reading == db.ReadCurrentScript {
		// A skill that cannot do without the value is deleted. Otherwise only its revision changes.
		script, _ := stored.Value.(*skill.Script)
		if left := withoutSeenWords(*script, s.value.Value); holds(s.value.Value, left) {
			stored.Holder, stored.Value = db.HolderSkill, left
			stored.Key, _, _ = strings.Cut(stored.Key, " ")
		}
	}
	h := s.holding(holder{stored.Holder, stored.Key})
	h.host, h.link = cmp.Or(h.host, stored.Host), cmp.Or(h.link, stored.Link)
	owner, number, _ := strings.Cut(stored.Key, " ")
	switch {
	case stored.Holder == db.HolderSkill && stored.Column.Name == "task":
		h.note, _ = stored.Value.(string)
	case stored.Holder == db.HolderRevision:
		h.note = "Revision " + number
	case stored.Holder == db.HolderBatchRow:
		batch := s.holding(holder{db.HolderBatch, owner})
		h.note, h.host, h.secretColumns = "Row "+number, batch.host, batch.secretColumns
	case stored.Column.Reading == db.ReadSenderKey && stored.Value == s.senderKey:
		h.note = "Its sender id"
		h.record(Excerpt{Text: s.value.typed})
	}
	h.column(stored.Column, stored.Value)
}

func (s *search) tie(tie db.TiedChat) {
	chat := s.holding(holder{db.HolderChat, tie.ChatID})
	source, note := s.holdings[holder{db.HolderRun, tie.SourceID}], "It drew on a run that holds the value, and goes only if that does"
	if source == nil {
		source, note = s.holdings[holder{db.HolderConversation, tie.SourceID}], "It drew on a conversation that holds the value, and goes only if that does"
	}
	if chat.found && chat.sources == nil { // it holds the value itself
		return
	}
	chat.found, chat.excerpt, chat.link, chat.note = true, source.excerpt, source.link, note
	chat.sources = append(chat.sources, tie.SourceID)
}

func (s *search) matches(store *db.DB) (matches []Match) {
	for of, h := range s.holdings {
		if !h.found {
			continue
		}
		matches = append(matches, Match{
			ID:   hex.EncodeToString(store.Hash("erasure match", string(of.kind), of.key)[:idBytes]),
			Kind: of.kind, Effect: Kinds[rankOf(of.kind)].Effect, Link: h.link, Host: h.host, Context: h.excerpt, Note: h.note,
			key: of.key, sources: h.sources,
		})
	}
	slices.SortFunc(matches, func(a, b Match) int {
		// Ids grow with time. The parts of one thing, such as a batch's rows, go by their numbers.
		ownerA, numberA, _ := strings.Cut(a.key, " ")
		ownerB, numberB, _ := strings.Cut(b.key, " ")
		return cmp.Or(rankOf(a.Kind)-rankOf(b.Kind), cmp.Compare(ownerB, ownerA), len(numberA)-len(numberB), cmp.Compare(numberA, numberB))
	})
	return matches
}
