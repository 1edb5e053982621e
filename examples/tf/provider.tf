terraform {
  required_providers {
    example = { source = "example.com/tfsettle/example" }
  }
}

provider "example" {
  cloud_file = "cloud.json"
}
