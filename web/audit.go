package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"path"
	"regexp"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/internal/model/audit"
	"rote/internal/model/skill"
	"rote/views/ui"
)

// recordInAudit records each change that a route makes, and each time that it refuses somebody. It never reads the body or the query.
func recordInAudit(log *slog.Logger, service *auth.Service, r route) echo.MiddlewareFunc {
	words := actionOf(r)
	changes := !onlyReads(r.method) && !r.access.working && r.access.door != mount
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		next = recoverPanics(next)
		return func(c echo.Context) error {
			ctx, readNotes := auth.TakeNotes(c.Request().Context())
			c.SetRequest(c.Request().WithContext(ctx))
			err := next(c)
			notes, status := readNotes(), c.Response().Status
			if err != nil {
				status = describe(err).Status
			}
			entry := audit.Entry{
				Actor: cmp.Or(notes.Actor, auth.ActorOf(c.Request().Context()).Name), Action: cmp.Or(notes.Action, words), Detail: notes.Detail,
			}
			switch counts := entry.Actor != "" && (changes || notes.Action != ""); {
			case notes.Refused:
				entry.Outcome = audit.Refused
			case status == http.StatusForbidden && entry.Actor != "":
				entry.Outcome, entry.Detail = audit.Refused, ""
			case counts && status == http.StatusInternalServerError:
				entry.Outcome = audit.Unfinished
			case counts && status < http.StatusBadRequest && !notes.Unchanged:
				entry.Outcome = audit.Done
			default:
				return err
			}
			if notes.About != nil {
				entry.Subject = *notes.About
			} else if entry.Actor != "" {
				entry.Subject = objectOf(c, r)
			}
			if err := service.Record(ctx, entry); err != nil {
				log.Error("audit entry not stored", "action", entry.Action, "by", entry.Actor, "request_id", auth.VisitOf(ctx).ID, "error", err)
			}
			return err
		}
	}
}

var (
	// A route is about what its first parameter names, or else about the new page that it leads to.
	routeObject = regexp.MustCompile(`/([a-z-]+)/:(\w+)`)
	objectPage  = regexp.MustCompile(`/([a-z-]+)/([0-9a-z]{24})\b`)
)

// objectPages has the address of each kind of object's pages, by its word in a route.
var objectPages = map[string]string{
	"skills": "/skills", "runs": "/runs", "batches": "/batches", "packs": "/packs", "corrections": "/corrections", "assistants": "/assistants",
	"conversations": "/conversations", "trackers": "/conversations", "documents": "/documents", "docs": "/documents", "webhooks": "/settings/webhooks",
}

// objectOf keeps only a host's name or an id, since anything else in a path is text that anybody could have written.
func objectOf(c echo.Context, r route) audit.Subject {
	if host, err := skill.ParseHost(c.Param("host")); err == nil {
		return audit.Subject{Host: host, Object: host, Page: ui.HostPath(host)}
	}
	page := cmp.Or(c.Response().Header().Get("Location"), c.Response().Header().Get("HX-Redirect"))
	if named := routeObject.FindStringSubmatch(r.path); named != nil {
		page = "/" + named[1] + "/" + c.Param(named[2])
	}
	match := objectPage.FindStringSubmatch(page)
	if match == nil || objectPages[match[1]] == "" || r.access.door == gate {
		return audit.Subject{}
	}
	list, id := objectPages[match[1]], match[2]
	return audit.Subject{Object: "this " + singular(path.Base(list)), Page: list + "/" + id, ObjectID: id}
}
