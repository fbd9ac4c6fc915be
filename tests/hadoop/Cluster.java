import java.io.File;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/**
 * Runs a command while HDFS and YARN daemons are up: Cluster CONF-DIR
 * COMMAND...
 *
 * The daemons keep their files under the current folder.  Their addresses go
 * to CONF-DIR, where the command's Hadoop clients find them.
 */
public final class Cluster
{
  public static void main (String[] args) throws Exception
  {
    Configuration conf = new Configuration ();
    // A nearly full disk would take the only node out of service.
    conf.set ("yarn.nodemanager.disk-health-checker.enable", "false");
    conf.set ("yarn.app.mapreduce.am.resource.mb", "1024");
    conf.set ("yarn.scheduler.capacity.maximum-am-resource-percent", "1");
    // Tasks must find the tools only by their being shipped.
    conf.set ("mapreduce.admin.user.env", "PATH=/usr/bin:/bin");
    // Hold each task to its container's memory, as a real cluster does.
    conf.set ("yarn.minicluster.control-resource-monitoring", "true");
    conf.set ("yarn.nodemanager.vmem-check-enabled", "false");

    int status;
    try (MiniDFSCluster hdfs
         = new MiniDFSCluster.Builder (conf, new File ("hdfs")).build ();
         MiniMRYarnCluster yarn = new MiniMRYarnCluster ("yarn", 1))
      {
        hdfs.waitActive ();
        FileSystem.setDefaultUri (conf, hdfs.getURI ());
        yarn.init (conf);
        yarn.start ();
        for (String part : new String[] { "core", "hdfs", "mapred", "yarn" })
          try (OutputStream site
               = new FileOutputStream (args[0] + "/" + part + "-site.xml"))
            {
              yarn.getConfig ().writeXml (site);
            }
        status = new ProcessBuilder (Arrays.copyOfRange (args, 1, args.length))
                     .inheritIO ()
                     .redirectErrorStream (true)
                     .start ()
                     .waitFor ();
      }
    System.exit (status);
  }
}
