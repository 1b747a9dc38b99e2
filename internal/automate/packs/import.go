package packs

import (
	"context"
	"maps"
	"slices"

	"rote/db"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// OnConflict says what an import does with a fix for a problem that the pack already answers in another way.
type OnConflict string

// The ways to settle a conflict.
const (
	// KeepPacks leaves the file's fix out. It is the default.
	KeepPacks OnConflict = "keep"
	// TakeFiles adds the file's fix and switches the pack's off.
	TakeFiles OnConflict = "replace"
	// KeepBoth adds the file's fix, and lets the better record win.
	KeepBoth OnConflict = "both"
)

// Conflict is a fix in a file, with the pack's other answers to the same problem.
type Conflict struct {
	Entry    FileEntry         `json:"entry"`
	Existing []pack.Correction `json:"existing"`
}

// Plan is what importing a file does to the pack of its name.
type Plan struct {
	// PackID is empty if the import makes the pack.
	PackID string      `json:"pack_id"`
	Add    []FileEntry `json:"add"`
	// Merge has the fixes that the pack already holds.
	Merge     []FileEntry `json:"merge"`
	Conflicts []Conflict  `json:"conflicts"`
	// Notices say what was left out of the file.
	Notices []string `json:"notices"`
}

// Preview says what an import would do, and changes nothing.
func (p *Packs) Preview(ctx context.Context, file ReadFile) (Plan, error) {
	for _, host := range file.hosts() {
		if err := scope.CheckHost(ctx, host); err != nil {
			return Plan{}, err
		}
	}
	id, err := p.store.Packs.Hold(ctx, "", file.Name)
	if err != nil && !fault.Is(err, fault.KindNotFound) {
		return Plan{}, err
	}
	return plan(ctx, p.store.Queries, id, file)
}

func plan(ctx context.Context, q *db.Queries, packID string, file ReadFile) (Plan, error) {
	held, err := q.Corrections.OfPack(ctx, packID)
	inFile, inPack, rivals := map[string]bool{}, map[string]bool{}, map[string][]pack.Correction{}
	for _, entry := range file.Corrections {
		inFile[entry.Identity()] = true
	}
	for _, c := range held {
		// Two answers that the file itself has side by side are no conflict.
		if inPack[c.Identity()] = true; c.Enabled && !inFile[c.Identity()] {
			rivals[c.Problem()] = append(rivals[c.Problem()], c)
		}
	}
	planned := Plan{PackID: packID, Notices: file.Notices}
	for _, entry := range file.Corrections {
		switch existing := rivals[entry.Problem()]; {
		case inPack[entry.Identity()]:
			planned.Merge = append(planned.Merge, entry)
		case entry.Enabled && len(existing) > 0:
			planned.Conflicts = append(planned.Conflicts, Conflict{Entry: entry, Existing: existing})
		default:
			planned.Add = append(planned.Add, entry)
		}
	}
	return planned, err
}

// Imported is a pack after an import.
type Imported struct {
	pack.Pack
	// Created is set if the import made the pack. A pack that existed keeps its own description, tags and switches.
	Created bool `json:"created"`
	// Added includes the conflicts that were settled for the file.
	Added     int      `json:"added"`
	Merged    int      `json:"merged"`
	Conflicts int      `json:"conflicts"`
	Notices   []string `json:"notices"`
	// Revised lists the quarantined skills that the new corrections mend.
	Revised []skill.Skill `json:"revised"`
}

// Import adds a file's corrections to the pack of its name, all or nothing. The same file adds nothing the second time.
func (p *Packs) Import(ctx context.Context, file ReadFile, onConflict OnConflict, by string) (Imported, error) {
	if !slices.Contains([]OnConflict{"", KeepPacks, TakeFiles, KeepBoth}, onConflict) {
		return Imported{}, fault.Invalid("on_conflict", "must be keep, replace or both")
	}
	done := Imported{Notices: file.Notices}
	var fresh []pack.Correction
	err := p.store.Tx(ctx, func(q *db.Queries) (err error) {
		for _, host := range file.hosts() {
			if err := claimHost(ctx, q, host); err != nil {
				return err
			}
		}
		if done.ID, done.Created, err = ensurePack(ctx, q, file.fields()); err != nil {
			return err
		}
		if err = q.Packs.Lock(ctx, done.ID); err != nil {
			return err
		}
		planned, err := plan(ctx, q, done.ID, file)
		if err != nil {
			return err
		}
		added, err := planned.carryOut(ctx, q, onConflict, by)
		if err != nil {
			return err
		}
		if fresh, err = q.Corrections.OfPack(ctx, done.ID); err != nil {
			return err
		}
		fresh = slices.DeleteFunc(fresh, func(c pack.Correction) bool { return !added[c.ID] })
		done.Added, done.Merged, done.Conflicts = len(added), len(planned.Merge), len(planned.Conflicts)
		done.Pack, err = q.Packs.Get(ctx, done.ID)
		return err
	})
	if err != nil {
		return Imported{}, err
	}
	reach := p.mendQuarantined(ctx, by, fresh...)
	done.Revised = reach.Revised
	if reach.Notice != "" {
		done.Notices = append(done.Notices, reach.Notice)
	}
	return done, nil
}

// carryOut returns the ids of the corrections that it added.
func (planned Plan) carryOut(ctx context.Context, q *db.Queries, onConflict OnConflict, by string) (map[string]bool, error) {
	entries := slices.Concat(planned.Add, planned.Merge)
	var replaced []pack.Correction
	for _, conflict := range planned.Conflicts {
		if onConflict == TakeFiles || onConflict == KeepBoth {
			entries = append(entries, conflict.Entry)
		}
		if onConflict == TakeFiles {
			replaced = append(replaced, conflict.Existing...)
		}
	}
	for _, c := range replaced {
		if err := q.Corrections.Switch(ctx, c.ID, false); err != nil {
			return nil, err
		}
	}
	fixes := make([]pack.ImportedFix, len(entries))
	for i, entry := range entries {
		source := correction.Source{SessionID: entry.SessionID, WorkflowID: entry.WorkflowID, NodeID: entry.NodeID, Person: by}
		fixes[i] = pack.ImportedFix{Fix: entry.Fix, Source: source, Enabled: entry.Enabled}
	}
	ids, err := q.Corrections.Import(ctx, planned.PackID, string(FromImport), fixes)
	added := map[string]bool{}
	for _, id := range ids {
		added[id] = true
	}
	return added, err
}

// hosts lists the hosts that a file names, in the order in which they are locked.
func (f File) hosts() []string {
	hosts := map[string]bool{}
	for _, entry := range f.Corrections {
		hosts[entry.Host] = true
	}
	delete(hosts, "")
	return slices.Sorted(maps.Keys(hosts))
}
