package web

func assistantRoutes(d Deps) []route {
	return []route{}
}
