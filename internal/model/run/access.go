package run

import (
	"rote/internal/model/say"
	"rote/internal/model/scope"
)

// LostAccess is the failure of a queued or waiting run whose owner may no longer run it.
func LostAccess(owner string, loss scope.Loss) *Failure {
	return Fail(AccessLost, "The run was cancelled, because it was for %s, %s.", owner, say.Own(loss))
}
