package doctor

import (
	"context"
	"errors"
	"os"

	"rote/db"
	"rote/internal/app"
	"rote/internal/platform/localpg"
)

func (e *examination) database(ctx context.Context) []Finding {
	if !e.config.HasDatabase() {
		e.databaseRead = true
		major, err := localpg.Installed(ctx, e.config.EmbeddedFolder())
		if err != nil {
			return []Finding{found(Warning, "%v", err).advising("Otherwise the first start tries to download it.")}
		}
		return []Finding{found(OK, "There is none yet. The first start makes one with Postgres %s.", major)}
	}
	store, err := app.OpenBare(ctx, e.config)
	if err != nil && e.config.DatabaseURL != "" {
		return []Finding{found(Problem, "%v", err).advising("Check DATABASE_URL, that the server runs, and that the database and its user exist.")}
	} else if err != nil {
		return []Finding{found(Problem, "%v", err)}
	}
	defer store.Close()
	server, serverErr := store.Server(ctx)
	state, stateErr := store.State(ctx)
	if err := errors.Join(serverErr, stateErr); err != nil {
		return []Finding{found(Problem, "%v", err).advising("Connect as the user who owns Rote's tables.")}
	}
	e.keyProof, e.databaseRead = state.KeyProof, true
	return []Finding{judgeServer(server), judgeSchema(state.Schema)}
}

func judgeServer(server db.Server) Finding {
	const advice = "Make the database with ENCODING 'UTF8' and a locale such as C.UTF-8. rote backup and rote restore move the data."
	switch {
	case !server.Writable:
		return found(Problem, "This user cannot create tables, or the server is read-only.").advising("Point DATABASE_URL at the primary, as the database's owner.")
	case server.Encoding != "UTF8":
		return found(Problem, "Its encoding is %s.", server.Encoding).advising(advice)
	case !server.FoldsCase:
		return found(Warning, "Its locale knows only ASCII, so searches would miss words in other letters.").advising(advice)
	}
	return found(OK, "Postgres %s holds %s. Rote processes connected: %d.", server.Version, size(server.Bytes), server.Processes)
}

func judgeSchema(schema int64) Finding {
	switch err := db.CheckSchema("the database", schema); {
	case err != nil:
		return found(Problem, "%v", err)
	case schema == 0:
		return found(OK, "It is empty. The first start makes the tables.")
	case schema < db.LatestSchema():
		return found(Warning, "The next start migrates schema %d to %d, which an older Rote cannot use.", schema, db.LatestSchema()).
			advising("Run rote backup first.")
	}
	return found(OK, "Schema %d is the latest.", schema)
}

func (e *examination) key(context.Context) []Finding {
	const advice = "Put the database's own key back, or restore a backup that holds its key into a new install."
	key, err := app.ReadKey(e.config)
	switch missing := errors.Is(err, app.ErrNoKey); {
	case missing && e.keyProof != nil:
		return []Finding{found(Problem, "%v, and the database was made with one", err).advising(advice)}
	case missing && e.databaseRead:
		return []Finding{found(OK, "There is none yet. The first start makes %s.", e.config.KeyPath())}
	case missing:
		return []Finding{found(Warning, "%v, which is right only if the database is new", err)}
	case err != nil:
		return []Finding{found(Problem, "%v", err)}
	case (db.State{KeyProof: e.keyProof}).CheckKey(key.Sealer) != nil:
		return []Finding{found(Problem, "%s is not the key that the database was made with.", key.Source).advising(advice)}
	}
	if info, err := os.Stat(e.config.KeyPath()); e.config.Key == "" && err == nil && info.Mode().Perm()&0o077 != 0 {
		return []Finding{found(Warning, "Other users may read %s.", key.Source).advising("Run: chmod 600 %s", key.Source)}
	}
	if e.keyProof == nil {
		return []Finding{found(OK, "%s is a valid key.", key.Source)}
	}
	return []Finding{found(OK, "%s is the database's key.", key.Source)}
}
