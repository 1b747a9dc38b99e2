package db

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/skill"
	"rote/internal/platform/fulltext"
)

const (
	// maxRankedStems is how many of a query's words count.
	maxRankedStems = 32
	// maxPerStem is how many skills one word brings up, so that a word that thousands have costs no more than one that hundreds have.
	maxPerStem = 200
)

// rankingTerms is the SQL for the terms of a text that fulltext.Words has prepared.
func rankingTerms(words string) string {
	return fmt.Sprintf(`(setweight(to_tsvector(%s, %s), 'A') || to_tsvector('simple', %[2]s))`, textSearch, words)
}

// The stems of $1 bring up skills, each stem alone and all of them together. A skill scores for each stem that it has:
// more if few skills have it, and half if only a label has it. Words that have no stem, such as "out", only break ties.
var rankSkills = fmt.Sprintf(`WITH stems AS MATERIALIZED (
		SELECT (quote_literal(lexeme) || ':A')::tsquery AS query FROM unnest(to_tsvector(%[1]s, $1)) ORDER BY positions[1] LIMIT %[2]d
	), asked AS MATERIALIZED (
		SELECT query, true AS alone FROM stems
		UNION ALL SELECT string_agg(query::text, ' & ')::tsquery, false FROM stems HAVING count(*) > 1
	), hits AS MATERIALIZED (
		SELECT a.query, a.alone, h.id FROM asked a, LATERAL (
			(SELECT w.skill_id AS id FROM wordings w WHERE w.terms @@ a.query AND $2 IN ('', w.host) AND w.host <> ALL($3)
				AND NOT (SELECT deprecated FROM skills WHERE id = w.skill_id) LIMIT %[3]d)
			UNION (SELECT id FROM skills WHERE label_terms @@ a.query AND $2 IN ('', host) AND host <> ALL($3) AND NOT deprecated LIMIT %[3]d)
		) h
	), weights AS MATERIALIZED (
		SELECT query, 1 + 1 / sqrt(count(*)) AS weight FROM hits WHERE alone GROUP BY query
	), ranked AS (
		SELECT c.id, best.* FROM (SELECT DISTINCT id FROM hits) c, LATERAL (
			SELECT (SELECT sum(weight * CASE WHEN w.terms @@ query THEN 1 WHEN s.label_terms @@ query THEN 0.5 ELSE 0 END) FROM weights) AS score,
				length(ts_delete(w.terms, (SELECT tsvector_to_array(%[4]s)))) AS unasked, s.standing
			FROM skills s JOIN wordings w ON w.skill_id = s.id WHERE s.id = c.id ORDER BY score DESC, unasked LIMIT 1
		) best ORDER BY score DESC, unasked, standing, c.id LIMIT $4
	) SELECT id FROM ranked ORDER BY score DESC, unasked, standing, id`, textSearch, maxRankedStems, maxPerStem, rankingTerms("$1"))

// Ranked lists the skills whose wordings or labels share a stem with a query, the nearest first. An empty host stands for all.
func (q skillStore) Ranked(ctx context.Context, host, query string, limit int) ([]Skill, error) {
	ids, err := collect(ctx, q, pgx.RowTo[string], rankSkills, fulltext.Words(query), host, hiddenHosts(ctx), pageSize(limit))
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return collect(ctx, q, scanSkill, selectSkills+` WHERE s.id = ANY($1) ORDER BY array_position($1, s.id)`, ids)
}

func rankedWords(storedWording string) string {
	return fulltext.Words(skill.StoredWording(storedWording).Text)
}

// rankByLabels has a skill found by the labels of a revision's inputs, if that is its current one.
func (q skillStore) rankByLabels(ctx context.Context, skillID string, r skill.Revision) error {
	var labels []string
	if r.Script != nil {
		for _, in := range r.Script.Inputs {
			labels = append(labels, in.Label)
		}
	}
	terms := rankingTerms("$3")
	return q.exec(ctx, `UPDATE skills SET label_terms = `+terms+` WHERE id = $1 AND rev = $2 AND label_terms IS DISTINCT FROM `+terms,
		skillID, r.Rev, fulltext.Words(strings.Join(labels, " ")))
}
