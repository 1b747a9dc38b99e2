package views

import "net/url"

// SkillPath is the address of a skill's page.
func SkillPath(id string) string { return "/skills/" + url.PathEscape(id) }

// HostPath is the address of a host's page.
func HostPath(host string) string { return "/hosts/" + url.PathEscape(host) }

// RunPath is the address of a run's page.
func RunPath(id string) string { return "/runs/" + url.PathEscape(id) }

func filePath(runID, fileID string) string {
	return RunPath(runID) + "/files/" + url.PathEscape(fileID)
}

func filteredPath(path, name, value string) string {
	return path + "?" + url.Values{name: {value}}.Encode()
}
