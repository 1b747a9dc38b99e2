package ui

import "net/url"

// SkillPath is the address of a skill's page.
func SkillPath(id string) string { return "/skills/" + url.PathEscape(id) }

// HostPath is the address of a host's page.
func HostPath(host string) string { return "/hosts/" + url.PathEscape(host) }

// RunPath is the address of a run's page.
func RunPath(id string) string { return "/runs/" + url.PathEscape(id) }

// FilePath is the address of a run's screenshot or download.
func FilePath(runID, fileID string) string {
	return RunPath(runID) + "/files/" + url.PathEscape(fileID)
}

// FilteredPath is the address of a list with one filter set.
func FilteredPath(path, name, value string) string {
	return path + "?" + url.Values{name: {value}}.Encode()
}

// APIReferencePath is the address of the API's reference.
const APIReferencePath = "/api-reference"

// AssistantPath is the address of an assistant's first page.
func AssistantPath(id string) string { return "/assistants/" + url.PathEscape(id) }

// BatchPath is the address of a batch's page.
func BatchPath(id string) string { return "/batches/" + url.PathEscape(id) }

// CoachPath is the address of a run's live page.
func CoachPath(runID string) string { return RunPath(runID) + "/coach" }

// CorrectionPath is the address of a correction's page.
func CorrectionPath(id string) string { return "/corrections/" + url.PathEscape(id) }
