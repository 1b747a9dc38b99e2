package db

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/skill"
)

const (
	wordHashSize = 4
	// maxIndexedWords keeps an entry small. Leaving words out only makes a wording a candidate more often.
	maxIndexedWords = 32
)

// wordHashes returns the sorted, keyed hashes of a signature's steady words.
func (q skillStore) wordHashes(signature string) [][]byte {
	hashes := [][]byte{}
	for _, word := range skill.SteadyWords(signature) {
		hashes = append(hashes, q.Hash("wording word", word)[:wordHashSize])
	}
	slices.SortFunc(hashes, bytes.Compare)
	return slices.CompactFunc(hashes, bytes.Equal)
}

// wordsKey is what wordings.words holds. It is nil for a wording that has no blank, or that is not stored.
func (q skillStore) wordsKey(signature, wording string) []byte {
	if wording == "" || !strings.Contains(signature, skill.Blank) {
		return nil
	}
	hashes := q.wordHashes(signature)
	return append([]byte{}, slices.Concat(hashes[:min(len(hashes), maxIndexedWords)]...)...)
}

// indexWordings gives their terms and words to the wordings that have none.
func (q skillStore) indexWordings(ctx context.Context, signature func(wording string) string) error {
	texts, err := collect(ctx, q, pgx.RowTo[string], `SELECT DISTINCT wording FROM wordings WHERE terms IS NULL`)
	if err != nil || len(texts) == 0 {
		return err
	}
	ranked, keys := make([]string, len(texts)), make([][]byte, len(texts))
	for i, text := range texts {
		ranked[i], keys[i] = rankedWords(text), q.wordsKey(signature(text), text)
	}
	return q.exec(ctx, `UPDATE wordings w SET terms = `+rankingTerms("t.ranked")+`, words = t.words
		FROM unnest($1::text[], $2::text[], $3::bytea[]) t (wording, ranked, words) WHERE w.wording = t.wording AND w.terms IS NULL`, texts, ranked, keys)
}

// HeldWording is a stored wording with the id of its skill.
type HeldWording struct {
	SkillID, Wording string
}

// WordingsWithin lists up to limit wordings that have a blank, and no steady word that a task's signature lacks.
// Those of deprecated skills are among them. An empty host stands for all.
//
// The index is walked as a trie: a set of the task's words is extended by one more only if some wording begins with that set.
// The work therefore depends on the task, and not on how many wordings share its verb.
func (q skillStore) WordingsWithin(ctx context.Context, host, signature string, limit int) ([]HeldWording, error) {
	onHost := `host = $2`
	if host == "" {
		onHost = `$2 = ''`
	}
	return collect(ctx, q, pgx.RowToStructByPos[HeldWording], `WITH RECURSIVE walk (beginning, last) AS (
			SELECT ''::bytea, 0::bigint
			UNION ALL
			SELECT beginning || word, n FROM walk JOIN unnest($1::bytea[]) WITH ORDINALITY task (word, n) ON n > last
			WHERE beginning || word = (SELECT substring(words FOR length(beginning || word)) FROM wordings
				WHERE words >= beginning || word ORDER BY words LIMIT 1)
		)
		SELECT w.skill_id, w.wording FROM walk, LATERAL (
			SELECT skill_id, wording FROM wordings WHERE words = beginning AND `+onHost+` AND host <> ALL($3) ORDER BY host, key LIMIT $4
		) w LIMIT $4`, q.wordHashes(signature), host, hiddenHosts(ctx), limit)
}
