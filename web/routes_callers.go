package web

func callerRoutes(d Deps) []route {
	return []route{}
}
