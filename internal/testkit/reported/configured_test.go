package reported_test

import "github.com/tfsettle/tfsettle/normalize"

// These name rules with options, so that they can be types.

type cloudRunService struct {
	normalize.Configured[string, cloudRunService]
}

func (cloudRunService) Rule() normalize.Rule[string] {
	return normalize.GCPResource{Collection: "projects/p1/locations/r1/services"}
}

type recordName struct {
	normalize.Configured[string, recordName]
}

func (recordName) Rule() normalize.Rule[string] { return normalize.DNSName{Zone: "example.com"} }

type teamID struct {
	normalize.Configured[string, teamID]
}

func (teamID) Rule() normalize.Rule[string] { return normalize.QualifiedName{Prefix: "1:"} }

type projectID struct {
	normalize.Configured[string, projectID]
}

func (projectID) Rule() normalize.Rule[string] { return normalize.Aliases{"proj-a", "111"} }

type memorySize struct {
	normalize.Configured[string, memorySize]
}

func (memorySize) Rule() normalize.Rule[string] {
	return normalize.Rounded{Step: 64, Direction: normalize.RoundUp}
}

type statement struct {
	normalize.Configured[string, statement]
}

func (statement) Rule() normalize.Rule[string] { return normalize.Text{Trim: ";"} }

type imageID struct {
	normalize.Configured[string, imageID]
}

func (imageID) Rule() normalize.Rule[string] { return normalize.Reference{Prefix: "resolve:ssm:"} }

type permission struct {
	normalize.Configured[string, permission]
}

func (permission) Rule() normalize.Rule[string] {
	return normalize.AtLeast{Levels: []string{"pull", "push", "admin"}}
}

type targetName struct {
	normalize.Configured[string, targetName]
}

func (targetName) Rule() normalize.Rule[string] {
	return normalize.NameOrARN{Account: "111122223333", Region: "us-east-1"}
}
