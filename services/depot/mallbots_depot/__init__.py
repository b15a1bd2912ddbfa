"""The depot: `stock` counts the goods, `picking` fetches them, and `slots` books their pickup."""
