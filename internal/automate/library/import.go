package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rote/db"
	"rote/internal/format/skillfile"
	"rote/internal/model/host"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// maxImportHosts bounds the locks that one transaction holds.
const maxImportHosts = 500

// ImportAction is what an import does with one skill.
type ImportAction string

// The actions of an import.
const (
	Add ImportAction = "add"
	// Replace makes the file's steps the next revision of a skill that has others.
	Replace ImportAction = "replace"
	// Same is for a skill that has these steps already, and Conflict for one that keeps its own.
	Same     ImportAction = "same"
	Conflict ImportAction = "conflict"
)

// ImportOptions say how a file is imported.
type ImportOptions struct {
	// Preview changes nothing.
	Preview bool
	// Replace lets the file's steps replace those of a skill for the same task.
	Replace bool
}

// Imported is what an import did, or what it would do.
type Imported struct {
	Preview   bool `json:"preview"`
	Added     int  `json:"added"`
	Replaced  int  `json:"replaced"`
	Same      int  `json:"same"`
	Conflicts int  `json:"conflicts"`
	// ApprovalsAdded counts the skills for which Ask first is switched on, and WordingsAdded the further wordings that skills gain.
	ApprovalsAdded int            `json:"approvals_added"`
	WordingsAdded  int            `json:"wordings_added"`
	ToolsAdded     int            `json:"tools_added"`
	Items          []ImportedItem `json:"items"`
}

// ImportedItem is one skill of an import, with passwords hidden.
type ImportedItem struct {
	Action ImportAction `json:"action"`
	// ID is empty in the preview of a new skill.
	ID     string           `json:"id,omitempty"`
	Host   string           `json:"host"`
	Task   string           `json:"task"`
	Format skillfile.Format `json:"format"`
	// Path is its file in a zip.
	Path string `json:"path,omitempty"`
	// Changes has its steps in words, set against those of the skill that is there.
	Changes []DiffLine `json:"changes"`
	Notes   []string   `json:"notes"`
	// ApproveWrites is whether the skill asks first after the import.
	ApproveWrites bool `json:"approve_writes"`
	// Wordings are the further ones that it gains.
	Wordings []string `json:"wordings,omitempty"`
	// Tool is the one that it gains.
	Tool *skill.Tool `json:"tool,omitempty"`

	// Title is Task with its inputs' labels.
	Title string `json:"title"`

	inputs skill.Inputs
	// gains are those wordings with their slots.
	gains []skill.Wording
	// alsoAsking has the ids of other skills that answer to one of the entry's wordings, and that get its Ask first.
	alsoAsking []string
}

// Import adds the skills of a file, on probation: all of them, or none.
func (l *Library) Import(ctx context.Context, data []byte, options ImportOptions, by string) (Imported, error) {
	entries, err := skillfile.Read(data)
	if err != nil {
		return Imported{}, err
	}
	entries, hosts, err := checkEntries(ctx, entries)
	if err != nil {
		return Imported{}, err
	}
	for i, entry := range entries {
		entries[i].Draft.Script = entry.Draft.Adoptable(len(entry.Draft.Inputs), l.store.OwnsDigest)
	}
	done := Imported{Preview: options.Preview}
	counts := map[ImportAction]*int{Add: &done.Added, Replace: &done.Replaced, Same: &done.Same, Conflict: &done.Conflicts}
	err = l.store.Tx(ctx, func(q *db.Queries) error {
		settings := newImportSettings(q, entries)
		secrets := map[string][]host.Secret{}
		for _, host := range hosts {
			if !options.Preview {
				if err := q.Hosts.Add(ctx, host); err != nil {
					return err
				}
			}
			if secrets[host], err = q.Secrets.All(ctx, host); err != nil {
				return err
			}
		}
		// The whole file is judged before any of it is kept, so that the outcome is the preview's.
		for _, entry := range entries {
			item, err := l.planImport(ctx, q, entry, options.Replace)
			if err != nil {
				return err
			}
			if err := settings.plan(ctx, entry, &item); err != nil {
				return err
			}
			item.Notes = append(item.Notes, importNotes(entry, secrets[entry.Host])...)
			done.Items = append(done.Items, item)
			done.WordingsAdded += len(item.Wordings)
			*counts[item.Action]++
		}
		done.ApprovalsAdded, done.ToolsAdded = settings.approvalsAdded, len(settings.toolNames)
		if options.Preview {
			return nil
		}
		return l.keepImport(ctx, q, entries, done.Items, by)
	})
	return done, err
}

// checkEntries merges repeats, and returns the hosts in the order in which they are locked.
func checkEntries(ctx context.Context, all []skillfile.Entry) (entries []skillfile.Entry, hosts []string, err error) {
	// seen has a task's place in the file, and kept its place in entries.
	seen, kept, memoryOnly := map[[2]string]int{}, map[[2]string]int{}, 0
	for i, entry := range all {
		if err := cmp.Or(scope.CheckHost(ctx, entry.Host), checkHosts(ctx, entry.Draft.Script)); err != nil {
			return nil, nil, err
		}
		key := [2]string{entry.Host, entry.Task.Signature}
		if first, repeated := seen[key]; repeated {
			if entry.Draft.Start != all[first].Draft.Start || !slices.Equal(skill.Essences(entry.Draft.Steps), skill.Essences(all[first].Draft.Steps)) {
				return nil, nil, fault.Invalid("", "the file has one task of %s twice, with other steps: in %s and in %s", entry.Host, placeOf(all, first), placeOf(all, i))
			}
			mergeSettings(&entries[kept[key]], entry)
			continue
		}
		kept[key] = len(entries)
		if entry.Draft.Sensitive != "" {
			memoryOnly++
		}
		seen[key], entries, hosts = i, append(entries, entry), append(hosts, entry.Host)
	}
	switch hosts = slices.Compact(slices.Sorted(slices.Values(hosts))); {
	case len(hosts) > maxImportHosts:
		err = fault.New(fault.KindTooLarge, "the file has skills of more than %d hosts", maxImportHosts)
	case memoryOnly > MaxMemoryOnly/2:
		err = fault.New(fault.KindTooLarge, "the file has more than %d skills with a sensitive literal, which could live in memory only", MaxMemoryOnly/2)
	}
	return entries, hosts, err
}

func placeOf(entries []skillfile.Entry, index int) string {
	if path := entries[index].Path; path != "" {
		return fmt.Sprintf("%q", path)
	}
	return fmt.Sprintf("skills[%d]", index)
}
