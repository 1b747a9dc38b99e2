package browser

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"rote/internal/engine/observed"
	"rote/internal/format/payload"
	"rote/internal/model/skill"
)

const (
	// maxExchanges is how many of a socket's messages can wait for an answer.
	maxExchanges = 64
	// maxRoutines and maxRoutineBytes bound what is remembered of the messages that answer no write.
	maxRoutines     = 32
	maxRoutineBytes = 256
)

// fit is how surely an incoming message answers an outgoing one. Each further id that it echoes adds one.
type fit int

const (
	fitsNot fit = iota
	// fitsAsHeartbeat is a message of a shape that also comes unasked.
	fitsAsHeartbeat
	fitsByOrder
	// fitsAsBefore is a message of the shape that has answered one like it before, as a pong does a ping.
	fitsAsBefore
	fitsByID
)

// How long a doubtful answer waits for a better one.
const (
	heartbeatDoubt = 3 * time.Second
	missingIDDoubt = time.Second
)

// exchange is a message that has left, with the best answer so far.
type exchange struct {
	request *loggedRequest
	shape   string
	ids     []string
	answer  *observed.Answer
	fit     fit
}

func newExchange(request *loggedRequest) *exchange {
	return &exchange{request: request, shape: shapeOf("", request.Body), ids: idsIn(request.Body)}
}

func (e *exchange) isWrite() bool { return e.request.Permit == observed.Write }

// conversation pairs the messages of one socket with their answers. A socket has no such notion, so it goes by ids, and failing that by order.
type conversation struct {
	exchanges []*exchange
	routines  []routine
}

// routine is the shape of a message that was no write, and that of its answer. The first is empty for a message that came unasked.
type routine struct{ sent, received string }

// sent adds a message, and returns the one that no longer fits, if any.
func (c *conversation) sent(e *exchange) (dropped *exchange) {
	if len(c.exchanges) >= maxExchanges {
		i := max(0, slices.IndexFunc(c.exchanges, func(old *exchange) bool { return !old.isWrite() || old.fit >= fitsByID }))
		dropped = c.exchanges[i]
		c.exchanges = slices.Delete(c.exchanges, i, i+1)
	}
	c.exchanges = append(c.exchanges, e)
	return dropped
}

// caresFor reports whether an incoming message of some size is worth reading.
func (c *conversation) caresFor(size int) bool {
	mayBeAnswered := func(e *exchange) bool { return e.fit < fitsByOrder || e.isWrite() && len(e.ids) > 0 }
	return size <= maxRoutineBytes || slices.ContainsFunc(c.exchanges, mayBeAnswered)
}

// received gives an incoming message to the exchange that it answers, if it is a better answer than that has. doubt is how long to wait for a better one still.
func (c *conversation) received(answer *observed.Answer) (answered *exchange, doubt time.Duration) {
	if saysNothing(answer) {
		return nil, 0
	}
	shape := shapeOf(answer.Text, answer.Fields)
	answered, best := c.bestFor(idsIn(answer.Fields), shape)
	if answered == nil {
		c.note(routine{received: shape})
		return nil, 0
	}
	answered.answer, answered.fit = answer, best
	switch {
	case !answered.isWrite() && best == fitsByOrder && answered.shape != "":
		c.note(routine{answered.shape, shape})
	case best == fitsAsHeartbeat:
		return answered, heartbeatDoubt
	case best == fitsByOrder && len(answered.ids) > 0:
		return answered, missingIDDoubt
	}
	return answered, 0
}

func (c *conversation) bestFor(ids []string, shape string) (chosen *exchange, best fit) {
	for _, e := range c.exchanges {
		fits := c.fitOf(e, ids, shape)
		if fits > e.fit && (fits > best || fits == best && e.takesOver(chosen)) {
			chosen, best = e, fits
		}
	}
	return chosen, best
}

// takesOver reports whether an answer that fits two messages equally is for the later one. A write comes before any other message.
// Messages of one kind are answered in their order, but one of another kind that is still unanswered may need no answer.
func (e *exchange) takesOver(earlier *exchange) bool {
	if e.isWrite() != earlier.isWrite() {
		return e.isWrite()
	}
	return !slices.EqualFunc(e.request.Body, earlier.request.Body, func(a, b skill.Pair) bool { return a.Name == b.Name })
}

func (c *conversation) fitOf(e *exchange, ids []string, shape string) fit {
	echoed := 0
	for _, id := range e.ids {
		if slices.Contains(ids, id) {
			echoed++
		}
	}
	switch {
	case echoed > 0:
		return fitsByID + fit(echoed-1)
	case e.fit == fitsNot && !e.isWrite() && e.shape != "" && slices.Contains(c.routines, routine{e.shape, shape}):
		return fitsAsBefore
	case slices.Contains(c.routines, routine{received: shape}):
		return fitsAsHeartbeat
	}
	return fitsByOrder
}

func (c *conversation) note(r routine) {
	if r.received != "" && len(c.routines) < maxRoutines && !slices.Contains(c.routines, r) {
		c.routines = append(c.routines, r)
	}
}

// saysNothing reports whether a message is a bare ping or receipt, such as 2 or {}.
func saysNothing(answer *observed.Answer) bool {
	hasWord := len(answer.Text) > 1 && strings.ContainsFunc(answer.Text, unicode.IsLetter)
	return len(answer.Fields) == 0 && !hasWord && !answer.Unread
}

var (
	digits = regexp.MustCompile(`\d+`)
	token  = regexp.MustCompile(`^[\w:-]{1,64}$`)
)

// shapeOf is a short message without its numbers. A long one has none.
func shapeOf(text string, fields []skill.Pair) string {
	shape := text
	for _, pair := range fields {
		if len(shape) > maxRoutineBytes {
			break
		}
		shape += pair.Name + "=" + pair.Value + "\n"
	}
	if len(shape) > maxRoutineBytes {
		return ""
	}
	return digits.ReplaceAllString(shape, "0")
}

// idsIn returns the values that may number a message: tokens with a digit, at its top level or at the end of its prefix.
func idsIn(pairs []skill.Pair) []string {
	const most, kindOfPacket = 8, 2
	var ids []string
	for _, pair := range pairs {
		value := pair.Value
		if pair.Name == payload.PrefixName {
			value = value[min(len(value), max(kindOfPacket, strings.LastIndex(value, ",")+1)):]
		}
		atTop := pair.Name == "[]" || !strings.ContainsAny(pair.Name, ".[")
		if atTop && len(ids) < most && token.MatchString(value) && digits.MatchString(value) {
			ids = append(ids, value)
		}
	}
	return ids
}
