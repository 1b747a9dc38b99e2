package db

import (
	"fmt"
	"strings"

	"rote/internal/model/paging"
)

func pageSize(limit int) int {
	if limit <= 0 {
		return paging.DefaultSize
	}
	return min(limit, paging.MaxSize)
}

// paged makes a page from a query that asked for one row more than the page's size, as conditions.page does.
func paged[T any](items []T, limit int, cursor func(T) string) paging.Page[T] {
	size := pageSize(limit)
	if len(items) <= size {
		return paging.Page[T]{Items: items}
	}
	return paging.Page[T]{Items: items[:size], Next: cursor(items[size-1])}
}

// conditions builds a WHERE clause from only the filters in use, so that each combination gets its own plan.
type conditions struct {
	clauses []string
	args    []any
}

// and adds a clause in which each ? is the next argument.
func (c *conditions) and(clause string, args ...any) {
	for _, arg := range args {
		c.args = append(c.args, arg)
		clause = strings.Replace(clause, "?", fmt.Sprintf("$%d", len(c.args)), 1)
	}
	c.clauses = append(c.clauses, clause)
}

// andGiven adds a clause unless its value is empty.
func (c *conditions) andGiven(clause, value string) {
	if value != "" {
		c.and(clause, value)
	}
}

// holdsWords keeps the rows whose text contains every word of a search.
func (c *conditions) holdsWords(text, search string) {
	if words := strings.Fields(search); len(words) > 0 {
		c.and(`(SELECT bool_and(strpos(lower(`+text+`), lower(word)) > 0) FROM unnest(?::text[]) word)`, words)
	}
}

// page is where for the size of page that a caller asked for.
func (c *conditions) page(order string, limit int) string { return c.where(order, pageSize(limit)) }

// where renders the clause with an order, and a limit of one row more than a page.
func (c *conditions) where(order string, size int) string {
	return fmt.Sprintf(" WHERE %s ORDER BY %s LIMIT %d", strings.Join(append(c.clauses, "true"), " AND "), order, size+1)
}
