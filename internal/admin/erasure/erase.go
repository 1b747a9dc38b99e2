package erasure

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"rote/db"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// erase erases matches. Batches come first, so that none starts another row, and then the runs that are under way.
func (e *Eraser) erase(ctx context.Context, value sought, matches []Match, screenshots bool) error {
	if err := e.eraseFromBatches(ctx, value, matches); err != nil {
		return err
	}
	if err := e.stopRuns(ctx, matches); err != nil {
		return err
	}
	return e.store.Tx(ctx, func(q *db.Queries) error {
		// Whatever stores a row of a batch, or a change to a skill, holds the host's lock, and so never points at what is being deleted.
		for _, host := range hostsOf(matches) {
			if err := q.Hosts.Lock(ctx, host); err != nil {
				return err
			}
		}
		if screenshots {
			if err := q.Erasure.DeleteOtherScreenshots(ctx, keysOf(matches, db.HolderRun)); err != nil {
				return err
			}
		}
		for _, kind := range Kinds {
			if err := eraseKind(ctx, q, value, kind, matches); err != nil {
				return err
			}
		}
		return q.Chats.ClearAll(ctx) // those that the admin has kept
	})
}

func (e *Eraser) eraseFromBatches(ctx context.Context, value sought, matches []Match) error {
	rows := map[string][]int{}
	for _, key := range keysOf(matches, db.HolderBatchRow) {
		id, place, _ := strings.Cut(key, " ")
		number, err := strconv.Atoi(place)
		if err != nil {
			return err
		}
		rows[id] = append(rows[id], number)
	}
	for id, numbers := range rows {
		if err := e.batches.EraseRows(ctx, id, numbers); err != nil {
			return err
		}
	}
	for _, id := range keysOf(matches, db.HolderBatch) {
		if err := e.batches.Mask(ctx, id, value.Value); err != nil {
			return err
		}
	}
	return nil
}

// stopRuns cancels the matching runs, and those of the batches whose skill goes, and has their rows take the outcomes.
func (e *Eraser) stopRuns(ctx context.Context, matches []Match) error {
	runs := keysOf(matches, db.HolderRun)
	for _, id := range keysOf(matches, db.HolderSkill) {
		underWay, err := e.batches.StopSkill(ctx, id)
		if err != nil {
			return err
		}
		runs = append(runs, underWay...)
	}
	around, err := e.store.Erasure.AroundRuns(ctx, runs)
	if err != nil {
		return err
	}
	for _, id := range around.Unended {
		if _, err := e.runner.Cancel(ctx, id); fault.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return e.batches.Settle(ctx)
}

// hostsOf is sorted, so that two erasures take their locks in one order.
func hostsOf(matches []Match) (hosts []string) {
	for _, m := range matches {
		if m.Host != "" {
			hosts = append(hosts, m.Host)
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

func eraseKind(ctx context.Context, q *db.Queries, value sought, kind Kind, matches []Match) error {
	keys := keysOf(matches, kind.Holder)
	switch {
	case len(keys) == 0, kind.Holder == db.HolderBatch, kind.Holder == db.HolderBatchRow:
		return nil
	case kind.Holder == db.HolderRevision:
		return q.Erasure.ScrubRevisions(ctx, keys, value.scrubbed)
	case kind.Effect == Mask:
		return q.Erasure.MaskHolders(ctx, kind.Holder, keys, value.mask)
	case kind.Holder == db.HolderSkill:
		if err := keepProtection(ctx, q, value, matches); err != nil {
			return err
		}
	case kind.Holder == db.HolderDocument:
		if err := q.Erasure.UnlinkDocuments(ctx, keys, spellingsIn(matches, value)); err != nil {
			return err
		}
	}
	return q.Erasure.DeleteHolders(ctx, kind.Holder, keys)
}

// keepProtection saves what the skills that are about to go did to prevent a write.
func keepProtection(ctx context.Context, q *db.Queries, value sought, matches []Match) error {
	for _, m := range matches {
		if m.Kind != db.HolderSkill {
			continue
		}
		mustBeReworded := holds(value.Value, m.Note)
		if err := q.Erasure.KeepProtection(ctx, m.key, mustBeReworded); err != nil {
			return err
		}
	}
	return nil
}

// spellingsIn returns the value, and each way in which it was found to be spelled.
func spellingsIn(matches []Match, value sought) string {
	spellings := []string{value.typed}
	for _, m := range matches {
		spellings = append(spellings, m.Context.Text)
	}
	slices.Sort(spellings)
	return strings.Join(slices.Compact(spellings), " ")
}

// mask is a db.Masker. It leaves a column alone in which only Rote's own words are like the value.
func (value sought) mask(column db.Column, texts []string) []string {
	r := reader{value: value.Value}
	r.column(column, texts)
	if !r.found {
		return texts
	}
	return value.ReplaceInRow(texts, secret.Hidden)
}
