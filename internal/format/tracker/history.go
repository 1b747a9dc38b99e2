package tracker

import (
	"cmp"
	"encoding/json"

	"github.com/tidwall/gjson"
)

// Turn is a user's message and all that follows it. What comes before the first message is a turn without one.
type Turn struct {
	ID             int          `json:"turn_id"`
	EarlierSession bool         `json:"earlier_session,omitempty"`
	User           *UserTurn    `json:"USER,omitempty"`
	Bot            []BotTurn    `json:"BOT,omitempty"`
	Other          []OtherEvent `json:"other_tracker_events,omitempty"`
	// First and Last are the seqs of the turn's events.
	First int `json:"-"`
	Last  int `json:"-"`
}

// UserTurn is a user's message, and what the assistant made of it.
type UserTurn struct {
	Text       string   `json:"text"`
	Commands   []string `json:"predicted_commands,omitempty"`
	Intent     string   `json:"intent,omitempty"`
	Confidence *float64 `json:"confidence,omitempty"`
	Entities   []Entity `json:"entities,omitempty"`
	NoText     bool     `json:"no_text,omitempty"`
	// FormAnswer names the form that was asking.
	FormAnswer string `json:"form_answer,omitempty"`
	Rewound    bool   `json:"rewound,omitempty"`
}

// Entity is a value that was found in a message.
type Entity struct {
	Name  string `json:"entity"`
	Value string `json:"value"`
}

// BotTurn is a message of the assistant's.
type BotTurn struct {
	Text string `json:"text"`
	// Data has its buttons, image and the like.
	Data    json.RawMessage `json:"data,omitempty"`
	NoText  bool            `json:"no_text,omitempty"`
	Rewound bool            `json:"rewound,omitempty"`
}

// OtherEvent is any event but a message. Data has all its fields but the kind.
type OtherEvent struct {
	Kind    Kind            `json:"event"`
	Data    json.RawMessage `json:"data"`
	Rewound bool            `json:"rewound,omitempty"`
}

// History returns every event, in turns.
func (l Log) History() []Turn {
	turns := []Turn{}
	for i, mark := range l.Marks() {
		e := l.Entries[i]
		if e.Kind == User || i == 0 {
			turns = append(turns, Turn{ID: len(turns) + 1, First: i + 1, EarlierSession: mark.EarlierSession})
		}
		turn := &turns[len(turns)-1]
		turn.Last = i + 1
		switch e.Kind {
		case User:
			message := e.UserTurn()
			message.FormAnswer, message.Rewound = mark.Form, mark.Rewound
			turn.User = &message
		case Bot:
			turn.Bot = append(turn.Bot, BotTurn{Text: e.Text, Data: e.botData(), NoText: e.Text == "", Rewound: mark.Rewound})
		default:
			turn.Other = append(turn.Other, OtherEvent{Kind: e.Kind, Data: json.RawMessage(without(e.JSON, "event")), Rewound: mark.Rewound})
		}
	}
	return turns
}

// UserTurn reads the event as a user's message.
func (e Entry) UserTurn() UserTurn {
	parsed := e.get("parse_data")
	message := UserTurn{Text: e.Text, Intent: e.Name, NoText: e.Text == ""}
	if confidence := parsed.Get("intent.confidence"); confidence.Type == gjson.Number && confidence.Num >= 0 && confidence.Num <= 1e9 && e.Name != "" {
		message.Confidence = &confidence.Num
	}
	for _, command := range parsed.Get("commands").Array() {
		if name := cmp.Or(command.Get("command").Str, command.Str); name != "" {
			message.Commands = append(message.Commands, name)
		}
	}
	for _, entity := range parsed.Get("entities").Array() {
		message.Entities = append(message.Entities, Entity{Name: entity.Get("entity").String(), Value: entity.Get("value").String()})
	}
	return message
}

func (e Entry) botData() json.RawMessage {
	data := filtered(e.get("data").Raw, func(_ string, value gjson.Result) bool { return !isEmpty(value) })
	if data == "{}" {
		return nil
	}
	return json.RawMessage(data)
}
