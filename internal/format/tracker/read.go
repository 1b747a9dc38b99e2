package tracker

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

// The limits of a file of trackers.
const (
	MaxEvents        = 1_000_000
	MaxConversations = 50_000
	MaxEventBytes    = 4 << 20
	MaxSenderLength  = 500
)

var errTooManyEvents = fault.New(fault.KindTooLarge, "the file has more than %d events; split it", MaxEvents)

// Read reads a file of trackers: one tracker, one under a "tracker" key, events alone, or a list or JSON Lines of any of these.
// Events that stand alone are gathered by their sender_id. A log's SenderID is empty if the file gives none.
func Read(data []byte) ([]Log, error) {
	values, err := jsonValues(data)
	if err != nil {
		return nil, err
	}
	r := reader{bySender: map[string]int{}}
	for i, value := range values {
		where := "the file"
		if len(values) > 1 {
			where = fmt.Sprintf("record %d", i+1)
		}
		if err := r.read(gjson.Parse(value), where, ""); err != nil {
			return nil, err
		}
		values[i] = ""
	}
	if len(r.logs) == 0 {
		return nil, fault.New(fault.KindInvalid, "the file holds no tracker and no events")
	}
	return r.logs, nil
}

// ParseEntry reads one event.
func ParseEntry(data []byte) (Entry, error) {
	values, err := jsonValues(data)
	if err != nil {
		return Entry{}, err
	}
	return readEntry(gjson.Parse(values[0]))
}

type reader struct {
	logs []Log
	// bySender has the place in logs of each sender's loose events.
	bySender map[string]int
	events   int
}

func (r *reader) read(value gjson.Result, where, sender string) error {
	if value.IsArray() {
		return eachItem(value, func(place int, item gjson.Result) error {
			return r.read(item, strings.TrimPrefix(fmt.Sprintf("%s, item %d", where, place), "the file, "), sender)
		})
	}
	fields := value.Map()
	sender = cmp.Or(senderOf(fields["sender_id"]), senderOf(fields["conversation_id"]), sender)
	switch {
	case len(sender) > MaxSenderLength:
		return fault.New(fault.KindInvalid, "%s has a sender_id of more than %d characters", where, MaxSenderLength)
	case fields["event"].Type == gjson.String:
		return r.readLoose(value, where, sender)
	case fields["tracker"].IsObject():
		return r.read(fields["tracker"], where, cmp.Or(sender, senderOf(fields["_id"])))
	case fields["events"].IsArray(), isEmpty(fields["events"]) && fields["slots"].IsObject():
		return r.readTracker(fields, where, sender)
	case fields["type_name"].Exists() && fields["data"].Exists():
		// A row of the SQL tracker store has its event as text.
		entry, err := ParseEntry([]byte(fields["data"].String()))
		if err != nil {
			return fault.New(fault.KindInvalid, "%s has no event in its \"data\"", where)
		}
		return r.readLoose(gjson.Parse(entry.JSON), where, sender)
	case fields["events"].Exists():
		return fault.New(fault.KindInvalid, "%s has \"events\" that are not a list", where)
	}
	for _, name := range []string{"trackers", "conversations", "items"} {
		if fields[name].IsArray() {
			return r.read(fields[name], where, sender)
		}
	}
	return fault.New(fault.KindInvalid, `%s is neither a tracker, which has a list of "events", nor an event, which names its kind in "event"`, where)
}

func (r *reader) readTracker(fields map[string]gjson.Result, where, sender string) error {
	if err := r.open(sender); err != nil {
		return err
	}
	log := &r.logs[len(r.logs)-1]
	err := eachItem(fields["events"], func(place int, item gjson.Result) error {
		if log.SenderID == "" {
			log.SenderID = clip.Bytes(senderOf(item.Get("sender_id")), MaxSenderLength)
		}
		return r.add(log, item, func() string { return fmt.Sprintf("event %d of %s", place, where) })
	})
	log.Snapshot = readSnapshot(fields, len(log.Entries))
	return err
}

func (r *reader) readLoose(event gjson.Result, where, sender string) error {
	if _, known := r.bySender[sender]; !known {
		r.bySender[sender] = len(r.logs)
		if err := r.open(sender); err != nil {
			return err
		}
	}
	return r.add(&r.logs[r.bySender[sender]], event, func() string { return where })
}

func (r *reader) open(sender string) error {
	if len(r.logs) == MaxConversations {
		return fault.New(fault.KindTooLarge, "the file has more than %d conversations; split it", MaxConversations)
	}
	r.logs = append(r.logs, Log{SenderID: sender})
	return nil
}

func (r *reader) add(log *Log, event gjson.Result, where func() string) error {
	if r.events++; r.events > MaxEvents {
		return errTooManyEvents
	}
	entry, err := readEntry(event)
	if err != nil {
		return fault.Under(where(), err)
	}
	entry.Seq = len(log.Entries) + 1
	log.Entries = append(log.Entries, entry)
	return nil
}

func readEntry(event gjson.Result) (Entry, error) {
	if len(event.Raw) > MaxEventBytes {
		return Entry{}, fault.New(fault.KindTooLarge, "an event may have at most %d MB", MaxEventBytes>>20)
	}
	if event.IsObject() {
		if entry := newEntry(without(clean(event), "sender_id")); entry.Kind != "" {
			return entry, nil
		}
	}
	return Entry{}, fault.New(fault.KindInvalid, `an event is an object that names its kind in "event"`)
}

func senderOf(value gjson.Result) string {
	if !value.Exists() {
		return ""
	}
	if value = gjson.Parse(clean(value)); value.Type == gjson.Number {
		return value.Raw
	}
	return value.Str
}

// eachItem visits a list's items, counted from 1, until one fails.
func eachItem(list gjson.Result, visit func(place int, item gjson.Result) error) (err error) {
	place := 0
	if list.IsArray() {
		list.ForEach(func(_, item gjson.Result) bool {
			place++
			err = visit(place, item)
			return err == nil
		})
	}
	return err
}
