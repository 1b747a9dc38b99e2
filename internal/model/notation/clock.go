package notation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	halfBefore = `(?:(午前|午後|上午|下午|오전|오후) ?)?`
	halfAfter  = `[ap]\.? ?m\b\.?`
	// clockPattern matches "9:30", "09:30:00.000", "9:30 pm", "9 pm", "9h30", "9時30分" and "9:30 uhr", in lower case.
	clockPattern = halfBefore + `(\d{1,2})(?:` +
		`:(\d\d)(?::(\d\d)(?:[.,]\d{1,9})?)?(?: ?(` + halfAfter + `)| uhr| ?h\b)?` +
		`| ?(` + halfAfter + `)` +
		`| ?h ?(\d\d)` +
		`|[時时点시](?: ?(\d{1,2})[分분](?: ?(\d{1,2})[秒초])?)?` +
		`)`
)

var onlyClock = regexp.MustCompile(`^` + clockPattern + `$`)

// Clock returns the time of day that a text is, as the time since midnight. Parts of a second are dropped.
func Clock(text string) (time.Duration, bool) {
	if len(text) > longestValue {
		return 0, false
	}
	parts := onlyClock.FindStringSubmatch(strings.ToLower(narrow(text)))
	if parts == nil {
		return 0, false
	}
	// Only one of the pattern's alternatives has matched, so the groups of the others are empty.
	half := parts[1] + parts[5] + parts[6]
	hour, minute, second := integer(parts[2]), integer(parts[3]+parts[7]+parts[8]), integer(parts[4]+parts[9])
	if hour > 23 || minute > 59 || second > 59 || half != "" && hour > 12 {
		return 0, false
	}
	if half != "" {
		hour %= 12
	}
	if strings.HasPrefix(half, "p") || slices.Contains([]string{"午後", "下午", "오후"}, half) {
		hour += 12
	}
	return time.Duration(hour*3600+minute*60+second) * time.Second, true
}

// integer reads digits that a pattern has matched. None are 0.
func integer(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
