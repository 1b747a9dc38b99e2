package web

func coachRoutes(d Deps) []route {
	return []route{}
}
