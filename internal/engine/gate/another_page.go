package gate

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// mostPagingFields is how many fields may differ between two pages: an offset, a size, a cursor and a count of requests.
const mostPagingFields = 4

// AsksAnotherPage reports whether a request is a query that filled a list, sent again for other rows. Only numbers may differ, and a
// cursor that an answer gave. Unless the control that caused it is surely a pager's, the query may gain no field.
func AsksAnotherPage(query, r observed.Request, surelyPaging bool) bool {
	if r.Method != query.Method || observed.WithoutQuery(r.URL) != observed.WithoutQuery(query.URL) || r.Unread || query.Unread {
		return false
	}
	before, after := valuesByName(query), valuesByName(r)
	changed := 0
	for name, value := range after {
		old, had := before[name]
		if had && old == value {
			continue
		}
		changed++
		if !had && !surelyPaging || !isCount(value) && !isCursor(value, query.Answer) {
			return false
		}
	}
	for name := range before {
		if _, kept := after[name]; !kept {
			return false
		}
	}
	return changed > 0 && changed <= mostPagingFields
}

// PostsPagersForm reports whether a request is the form of a pager that was just pressed, which goes to a path.
func PostsPagersForm(path string, r observed.Request) bool {
	address, err := url.Parse(r.URL)
	isPressed := r.Kind != observed.Beacon && !r.Polling
	return path != "" && err == nil && address.EscapedPath() == path && r.Method == "POST" && isPressed //nolint:usestdlibvars // a pure package cannot import net/http
}

func valuesByName(r observed.Request) map[string]string {
	values := map[string]string{}
	for _, pair := range r.Body {
		values[pair.Name] += pair.Value
	}
	if address, err := url.Parse(r.URL); err == nil {
		for name, all := range address.Query() {
			values["?"+name] = strings.Join(all, "")
		}
	}
	return values
}

func isCount(value string) bool {
	_, err := strconv.ParseUint(value, 10, 64)
	return err == nil
}

func isCursor(value string, answer *observed.Answer) bool {
	return answer != nil && slices.ContainsFunc(answer.Fields, func(field skill.Pair) bool { return field.Value == value })
}
