package assistants

import (
	"context"

	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/platform/fault"
)

const (
	// WindowSize is how many events a conversation's page shows at once.
	WindowSize = 200
	// quickState is how many events a page may read for its state. One that takes more is fetched once the page is there.
	quickState = 2000
)

// Viewpoint says which part of a conversation to show.
type Viewpoint struct {
	// At is the event to show the state after. 0 shows the state at the end.
	At int
	// From is an event that the window must hold. It defaults to At, and then to the first.
	From int
	// Search is looked for in the events. Without one, the fallbacks are found.
	Search string
	// Patient waits for a state that takes many events to work out.
	Patient bool
}

// MarkedEntry is an event with what became of it.
type MarkedEntry struct {
	tracker.Entry
	tracker.Mark
}

// Moment is a conversation just after one of its events.
type Moment struct {
	Conversation assistant.Conversation
	// Event has Seq 0 for the end of the conversation.
	Event MarkedEntry
	State tracker.State
	// Pending is set if State is still to be worked out.
	Pending bool
}

// Window is part of a conversation. Only its own events, and those that decide the state, are read in full.
type Window struct {
	Moment
	Events []MarkedEntry
	// Found has the seqs of the events that the search found, or of the fallbacks, in all of the conversation.
	Found []int
}

// Window returns a page of a conversation.
func (a *Assistants) Window(ctx context.Context, id string, view Viewpoint) (w Window, err error) {
	if w.Found, err = a.options.DB.Conversations.FindEvents(ctx, id, view.Search); err != nil {
		return w, err
	}
	if view.Search != "" && view.At == 0 && view.From == 0 && len(w.Found) > 0 {
		view.At = w.Found[0]
	}
	moment, marks, err := a.moment(ctx, id, view.At, !view.Patient)
	if err != nil {
		return w, err
	}
	if view.From == 0 {
		view.From = view.At
	}
	first := max(0, min(view.From, len(marks))-1)/WindowSize*WindowSize + 1
	entries, err := a.options.DB.Conversations.Entries(ctx, id, first, min(first+WindowSize-1, len(marks)))
	for _, entry := range entries {
		w.Events = append(w.Events, MarkedEntry{entry, marks[entry.Seq-1]})
	}
	w.Moment = moment
	return w, err
}

// Moment returns a conversation's state after an event, or at its end for 0.
func (a *Assistants) Moment(ctx context.Context, id string, at int) (Moment, error) {
	moment, _, err := a.moment(ctx, id, at, false)
	return moment, err
}

func (a *Assistants) moment(ctx context.Context, id string, at int, quickly bool) (m Moment, marks []tracker.Mark, err error) {
	if m.Conversation, err = a.Conversation(ctx, id); err != nil {
		return m, nil, err
	}
	outline, err := a.options.DB.Conversations.Outline(ctx, id)
	if err != nil {
		return m, nil, err
	}
	if at < 0 || at > len(outline) {
		return m, nil, fault.NotFound("There is no event %d. This conversation has %d.", at, len(outline))
	}
	log := tracker.LogOf(m.Conversation, outline)
	if marks = log.Marks(); at > 0 {
		log = log.UpTo(at)
	}
	deciding := log.Deciding()
	if m.Pending = quickly && len(deciding) > quickState; m.Pending {
		deciding = nil
	}
	entries, err := a.options.DB.Conversations.EntriesAt(ctx, id, append(deciding, at))
	if err != nil {
		return m, nil, err
	}
	for _, entry := range entries {
		outline[entry.Seq-1] = entry
	}
	if at > 0 {
		m.Event = MarkedEntry{outline[at-1], marks[at-1]}
	}
	if !m.Pending {
		m.State = log.State()
	}
	return m, marks, nil
}
