package tracker

import (
	"math"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// Identities returns a text for each event that is the same whenever and however the conversation is exported.
// Stores and brokers differ in their fields, and in a timestamp's last digits. Equal events are told apart by counting them.
func Identities(entries []Entry) []string {
	identities, seen := make([]string, len(entries)), map[string]int{}
	for i, e := range entries {
		parts := []string{string(e.Kind), strconv.FormatFloat(math.Round(e.Timestamp*1e6), 'f', 0, 64)}
		switch e.Kind {
		case User:
			parts = append(parts, e.Text)
		case Slot:
			parts = append(parts, e.Name, sorted(e.get("value")))
		case Stack:
			parts = append(parts, sorted(e.patch()))
		default:
			parts = append(parts, e.Name, e.Text)
		}
		identity := strings.Join(parts, "\x00")
		seen[identity]++
		identities[i] = identity + "\x00" + strconv.Itoa(seen[identity])
	}
	return identities
}

// sorted spells a value the same whatever the order of its fields.
func sorted(value gjson.Result) string {
	if value.Type != gjson.JSON {
		return value.String()
	}
	return value.Get(`@pretty:{"sortKeys":true,"indent":""}`).Raw
}
