package tracker

import "slices"

// Mark says what became of an event. Working it out takes only each event's kind and name.
type Mark struct {
	// Rewound is set if a rewind or an undo took the event back.
	Rewound bool
	// EarlierSession is set if the conversation has since been restarted, or has begun a new session.
	EarlierSession bool
	// Form names the form that a user's message answers.
	Form string
}

// Marks returns a mark for each event.
func (l Log) Marks() []Mark {
	marks, _ := l.replay()
	return marks
}

// replay also lists the events that still count, by their index.
func (l Log) replay() (marks []Mark, applied []int) {
	marks = make([]Mark, len(l.Entries))
	// These hold places in applied, so that taking events back needs no search.
	var users, actions, loops []int
	cut := func(length int) {
		for _, i := range applied[length:] {
			marks[i].Rewound = true
		}
		applied = applied[:length]
		users, actions, loops = below(users, length), below(actions, length), below(loops, length)
	}
	session, spoken := 0, false
	for i, e := range l.Entries {
		switch e.Kind {
		case SessionStarted, Restart:
			applied, users, actions, loops = nil, nil, nil, nil
			if spoken {
				session, spoken = i, false
			}
			continue
		case Rewind:
			if len(users) > 0 {
				cut(last(users))
				// Rasa also takes back the action that listened for the message.
				if len(actions) > 0 && last(actions) > last(users) && l.Entries[applied[last(actions)]].Name == ActionListen {
					cut(last(actions))
				}
			}
			continue
		case Undo:
			if len(actions) > 0 {
				cut(last(actions))
			}
			continue
		case User:
			users, spoken = append(users, len(applied)), true
			if len(loops) > 0 {
				marks[i].Form = l.Entries[applied[last(loops)]].Name
			}
		case Bot:
			spoken = true
		case Action:
			actions = append(actions, len(applied))
		case ActiveLoop:
			loops = append(loops, len(applied))
		}
		applied = append(applied, i)
	}
	for i := range session {
		marks[i].EarlierSession = true
	}
	return marks, applied
}

func below(places []int, limit int) []int {
	at, _ := slices.BinarySearch(places, limit)
	return places[:at]
}

func last(places []int) int {
	if len(places) == 0 {
		return -1
	}
	return places[len(places)-1]
}
