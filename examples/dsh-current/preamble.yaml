harnesses: [dsh]
releases: { dsh: 0.2.0 }
home: home
