package db

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
)

// maxChoices bounds the intents, the actions and the flows that a filter offers.
const maxChoices = 500

// ConversationFilter selects conversations. Its zero value selects all.
type ConversationFilter struct {
	AssistantID string
	// Search has words and "quoted phrases", each of which must be in an event or in the sender id.
	Search               string
	Intent, Action, Flow string
	Fallback             bool
	After                string
	Limit                int
}

// List lists conversations, the latest first.
func (q conversationStore) List(ctx context.Context, filter ConversationFilter) (paging.Page[assistant.FoundConversation], error) {
	var c conditions
	match := filter.firstMatch(&c)
	if filter.AssistantID != "" {
		c.and("assistant_id = ?", filter.AssistantID)
	}
	for _, term := range tracker.SearchTerms(filter.Search) {
		c.and(`(sender_key = ? OR `+holds("sender_id")+` OR EXISTS (SELECT FROM conversation_events WHERE conversation_id = c.id AND strpos(words, ?) > 0))`,
			q.SenderKey(strings.TrimSpace(filter.Search)), term, term)
	}
	for _, named := range [][2]string{{"intents", filter.Intent}, {"actions", filter.Action}, {"flows", filter.Flow}} {
		if named[1] != "" {
			c.and("? = ANY("+named[0]+")", named[1])
		}
	}
	if filter.Fallback {
		c.and("fallbacks > 0")
	}
	if filter.After != "" {
		micros, id, _ := strings.Cut(filter.After, "_")
		at, err := strconv.ParseInt(micros, 10, 64)
		if err != nil || at < 0 || at > 1e18 {
			return paging.Page[assistant.FoundConversation]{}, fault.Invalid("after", "must be the next of an earlier page")
		}
		c.and("(active_at, id) < (?, ?)", time.UnixMicro(at), id)
	}
	size := pageSize(filter.Limit)
	found, err := collect(ctx, q, pgx.RowToStructByPos[assistant.FoundConversation], `SELECT `+conversationColumns+`, coalesce(m.seq, 0), coalesce(m.shown, '')
		FROM (SELECT * FROM conversations c`+c.where("active_at DESC, id DESC", size)+`) c
		LEFT JOIN LATERAL (SELECT seq, left(coalesce(nullif(text, ''), name), 200) AS shown FROM conversation_events
			WHERE conversation_id = c.id AND `+match+` ORDER BY seq LIMIT 1) m ON true
		ORDER BY active_at DESC, id DESC`, c.args...)
	return paged(found, size, func(c assistant.FoundConversation) string {
		return strconv.FormatInt(c.ActiveAt.UnixMicro(), 10) + "_" + c.ID
	}), err
}

// firstMatch returns a clause for the events that a list's rows lead to. It must add the first of c's arguments.
func (f ConversationFilter) firstMatch(c *conditions) string {
	clause, argument := "", ""
	switch terms := tracker.SearchTerms(f.Search); {
	case len(terms) > 0:
		clause, argument = "strpos(words, $1) > 0", slices.MaxFunc(terms, func(a, b string) int { return len(a) - len(b) })
	case f.Intent != "":
		clause, argument = "kind = 'user' AND name = $1", f.Intent
	case f.Action != "":
		clause, argument = "kind = 'action' AND name = $1", f.Action
	case f.Flow != "":
		clause, argument = "starts_with(kind, 'flow_') AND name = $1", f.Flow
	case f.Fallback:
		return "fallback"
	default:
		return "false"
	}
	c.args = append(c.args, argument)
	return clause
}

// Choices lists the names in the latest conversations of an assistant, or of all for "".
func (q conversationStore) Choices(ctx context.Context, assistantID string) (assistant.ConversationChoices, error) {
	return one(ctx, q, "tracker", pgx.RowToStructByPos[assistant.ConversationChoices], `WITH c AS (
			SELECT intents, actions, flows FROM conversations WHERE $1 IN ('', assistant_id) ORDER BY active_at DESC LIMIT 5000)
		SELECT ARRAY(SELECT DISTINCT unnest(intents) FROM c ORDER BY 1 LIMIT $2), ARRAY(SELECT DISTINCT unnest(actions) FROM c ORDER BY 1 LIMIT $2),
			ARRAY(SELECT DISTINCT unnest(flows) FROM c ORDER BY 1 LIMIT $2)`, assistantID, maxChoices)
}

// FindEvents lists the seqs of the events that have every term of a search, or with no search, of the fallbacks.
func (q conversationStore) FindEvents(ctx context.Context, id, search string) ([]int, error) {
	var c conditions
	c.and("conversation_id = ?", id)
	terms := tracker.SearchTerms(search)
	for _, term := range terms {
		c.and("strpos(words, ?) > 0", term)
	}
	if len(terms) == 0 {
		c.and("fallback")
	}
	return collect(ctx, q, pgx.RowTo[int], `SELECT seq FROM conversation_events`+c.where("seq", tracker.MaxEvents), c.args...)
}
